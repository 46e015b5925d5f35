"""A check on the options of `analyze` and `search`. Its message names the keyword's flag."""

from pacproof.checks.errors import InputError


def require_whole(least: int, most: int, **options: object) -> None:
    for name, value in options.items():
        if not (type(value) is int and least <= value <= most):
            raise InputError(
                f"--{name.replace('_', '-')} is {value!r}; "
                f"give a whole number from {least} to the limit of {most:,}"
            )
