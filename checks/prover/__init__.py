"""Structured proofs. Every step goes through the kernel."""
