PYTHON ?= python3
BIN := .venv/bin
TYPED := .venv/typed

.PHONY: check test lint types benchmarks

check: .venv/installed
	$(BIN)/pacproof check

test: .venv/installed-test
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy reads the source under the names that it has once installed.
types: .venv/installed-dev
	@mkdir -p $(TYPED)/pacproof
	@find $(TYPED)/pacproof -maxdepth 1 -xtype l -delete
	@ln -sfn "$(CURDIR)"/pacproof/*.py "$(CURDIR)/checks" "$(CURDIR)/theorems" $(TYPED)/pacproof/
	cd $(TYPED) && ../bin/mypy --config-file "$(CURDIR)/pyproject.toml" -p pacproof

benchmarks: .venv/installed-dev
	$(BIN)/python benchmarks/run_all.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/installed
