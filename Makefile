PYTHON ?= python3
BIN := .venv/bin
TYPED := .venv/typed

.PHONY: check test lint types benchmarks $(TYPED)

check: .venv/installed $(TYPED)
	$(BIN)/pacproof check

test: .venv/installed-test $(TYPED)
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: .venv/installed-dev $(TYPED)
	cd $(TYPED) && ../bin/mypy --config-file "$(CURDIR)/pyproject.toml" -p pacproof

benchmarks: .venv/installed-dev
	$(BIN)/python benchmarks/run_all.py

# Type checkers cannot follow an editable install that renames folders. These links lay the source
# out under its installed names, as a stub package, which they read and Python never imports.
$(TYPED): | $(BIN)/python
	@mkdir -p $@/pacproof
	@rm -f $@/pacproof/*.py
	@ln -sfn "$(CURDIR)"/pacproof/*.py "$(CURDIR)/checks" "$(CURDIR)/theorems" $@/pacproof/
	@ln -sfn __init__.py $@/pacproof/__init__.pyi
	@for site in .venv/lib/python*/site-packages; do \
		ln -sfn "$(CURDIR)/$@/pacproof" $$site/pacproof-stubs; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/installed
