# Needs only Python 3.11+ and make. The environment is made in .venv, with the versions in requirements.lock.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
TEXTS ?= ../shared/data/raw

.PHONY: demo test lint bench lock

demo: $(VENV)/has-test
	$(BIN)/lexpair demo $(ARGS)

test: $(VENV)/has-test
	$(BIN)/python -m pytest -n auto --dist loadfile $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-dev
	$(BIN)/python benchmarks/bench.py --texts $(TEXTS) $(ARGS)

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o requirements.lock

$(VENV)/has-%: pyproject.toml requirements.lock
	test -d $(BIN) || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[$*]"
	touch $@
