PYTHON ?= python3
BIN := .venv/bin
# A plain path in a .pth file, which type checkers can follow.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--config-settings editable_mode=compat --editable

.PHONY: check test lint types benchmarks

check: .venv/installed
	$(BIN)/pacproof check

test: .venv/installed-test
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: .venv/installed-dev
	$(BIN)/mypy -p pacproof

benchmarks: .venv/installed-dev
	$(BIN)/python benchmarks/run_all.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[graph]" || $(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[$*]"
	@touch $@ .venv/installed
