"""Scenario algorithms: the definitions, `analyze` for one algorithm and `search` for all."""
