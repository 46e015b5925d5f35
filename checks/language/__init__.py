"""Statements as papers write them: text to terms, and back."""
