"""From a program and a table of scenarios to a certified risk."""
