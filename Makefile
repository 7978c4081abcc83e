# Every target works as the first command in a fresh clone.
PYTHON ?= python3
BIN := .venv/bin
ETL := $(BIN)/python -m etl
PYTEST := pytest -n 2

.PHONY: demo run test test-slow check lint bench test-floors mutants sample docs

demo: .venv/.installed  ## The whole pipeline, offline, on invented players.
	@$(ETL) demo

run: .venv/.installed  ## The real job, then the team table. A partial load (3) still shows it.
	@$(ETL) run; code=$$?; \
	if [ $$code = 0 ]; then $(ETL) rankings; \
	else [ $$code != 3 ] || $(ETL) rankings 2>/dev/null; exit $$code; fi

test: .venv/.installed-dev  ## The quick tier: the main job end to end, on both engines.
	$(BIN)/python -m $(PYTEST) -m "not slow"

test-slow: .venv/.installed-dev  ## The rest: browsers, installing, recipes, kills and the like.
	$(BIN)/python -m $(PYTEST) -m slow

check: lint test

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.installed-dev .venv/dlt/.installed
	$(BIN)/python -m tests.benchmarks --dlt-python .venv/dlt/bin/python $(ONLY)

test-floors: .venv/.installed-dev  ## The quick tier, on the lowest versions allowed.
	$(PYTHON) -m venv --clear .venv/floors
	sed -n '/^dependencies/,/^dev/p' pyproject.toml | grep -o '[^"]*>=[0-9.]*' | sed 's/>=/==/' > .venv/floors/pins
	.venv/floors/bin/pip install --quiet --editable '.[dev]' --requirement .venv/floors/pins
	.venv/floors/bin/python -m $(PYTEST) -m "not slow"

mutants: .venv/.installed-dev  ## Changes the code in many small ways, and counts what the tests catch.
	$(BIN)/pip install --quiet 'mutmut>=3.10'
	$(BIN)/python -m tests.mutants $(ARGS)

sample: .venv/.installed  ## Rewrites the demo's replies.
	$(BIN)/python -m tests.sample.make_sample

docs: .venv/.installed  ## Rewrites the parts of the docs that follow from the code.
	$(BIN)/python -m tests.docs.generated

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.installed

.venv/dlt/.installed: Makefile | $(BIN)/python
	$(PYTHON) -m venv .venv/dlt
	.venv/dlt/bin/pip install --quiet 'dlt[postgres,sqlalchemy]'
	@touch $@
