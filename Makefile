# Needs only Python 3.11+ and make. The environment is made in .venv, with the versions in requirements.lock.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
TEXTS ?= ../shared/data/raw
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
IS_USABLE := import pip; $(IS_RECENT)

.PHONY: demo test lint bench lock environment

demo: $(VENV)/has-test
	$(BIN)/lexpair demo $(ARGS)

# The tests start many processes, which need not each compile the source. Files go in order, so no long one ends last.
test: $(VENV)/has-test
	$(BIN)/python -m compileall -q pipeline frontend backend alembic
	$(BIN)/python -m pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-dev
	$(BIN)/python benchmarks/bench.py --texts $(TEXTS) $(ARGS)

# Without the extra lm, whose PyTorch build depends on the machine; .ci/run names its versions.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate -o requirements.lock

# One that has no pip, or too old a Python, is made again. A folder that is no environment is never emptied.
environment:
	@$(PYTHON) -c "$(IS_RECENT)" || { echo "lexpair needs Python 3.11 or newer. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV)

$(VENV)/has-%: pyproject.toml requirements.lock
	@$(BIN)/python -c "$(IS_USABLE)" 2>/dev/null || $(MAKE) --no-print-directory environment
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[$*]"
	touch $@
