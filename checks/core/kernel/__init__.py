"""The only code that makes theorems."""
