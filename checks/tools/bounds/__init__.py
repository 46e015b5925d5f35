"""Certified sample sizes, risks and confidences."""
