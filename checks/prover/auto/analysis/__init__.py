"""Methods for inequalities between numbers. Samples guide them, and the kernel confirms."""
