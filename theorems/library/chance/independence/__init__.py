"""What follows from independence."""
