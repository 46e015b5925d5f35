"""`analyze`: every definition, tried on a user's algorithm in a supervised child."""
