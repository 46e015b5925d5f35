"""Checks on the options of `analyze`, `certify` and `search`. A message names the flag."""

from pacproof.checks.core.errors import InputError


def require_whole(least: int, most: int, **options: object) -> None:
    for name, value in options.items():
        if not (type(value) is int and least <= value <= most):
            raise InputError(
                f"--{name.replace('_', '-')} is {value!r}; "
                f"give a whole number from {least} to the limit of {most:,}"
            )


def require_tolerance(value: object) -> None:
    if not (isinstance(value, int | float) and 0 <= value < 1):
        raise InputError(f"--tolerance is {value!r}; give a number from 0 to below 1, such as 1e-6")
