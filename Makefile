# Each target sets up .venv first. Choose another Python with: make book PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin

.PHONY: book lab outputs test test-install

book: .venv/.reader
	$(BIN)/jupyter-book build . --warningiserror --keep-going

lab: .venv/.reader
	$(BIN)/jupyter lab book

outputs: .venv/.reader
	$(BIN)/python -m lspc_helpers.outputs

# The tests build the book, with warnings as errors.
test: .venv/.developer
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --nbval --nbval-current-env book tests

test-install: .venv/.developer
	$(BIN)/pytest -m install

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.reader: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.developer: .venv/.reader
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@
