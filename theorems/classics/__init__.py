"""The standard theorems of the field, by subject."""
