"""Bounds on the risk from a test set, from calibration scores, and from a small subsample."""
