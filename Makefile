# Each target sets up .venv first. Choose another Python with: make book PYTHON=python3.13
PYTHON ?= python3
BIN := .venv/bin

.PHONY: book book-zh pdf lab outputs catalogs
.PHONY: test test-code test-pages test-slow test-slow-code test-slow-pages test-install

book: .venv/.reader
	$(BIN)/jupyter-book build . --warningiserror --keep-going

book-zh: .venv/.reader
	$(BIN)/python -m lspc_book.translation build zh

# Prints the Chinese edition too, if that has been built.
pdf: .venv/.printer
	$(BIN)/python -m lspc_book.pdf
	test ! -d _build/html/zh || $(BIN)/python -m lspc_book.translation pdf zh

lab: .venv/.reader
	$(BIN)/jupyter lab book

outputs: .venv/.reader
	$(BIN)/python -m lspc_helpers.outputs

catalogs: .venv/.reader
	$(BIN)/python -m lspc_book.translation update

test: .venv/.developer
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(MAKE) --jobs=2 test-code test-pages

test-code: .venv/.developer
	$(BIN)/pytest -q --nbval --nbval-current-env book tests --ignore=tests/pages

# These build the book first, with warnings as errors.
test-pages: .venv/.developer
	$(BIN)/pytest -q tests/pages

# The Chinese edition, the PDF, teachers' books, marking, rerun cells, Jupyter and other browsers.
test-slow: .venv/.marker
	OMP_NUM_THREADS=1 $(MAKE) --jobs=2 test-slow-code test-slow-pages

test-slow-code: .venv/.marker
	$(BIN)/pytest -q -m slow --ignore=tests/pages

test-slow-pages: .venv/.marker
	$(BIN)/pytest -q -m slow tests/pages

test-install: .venv/.developer
	$(BIN)/pytest -m install

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.reader: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.printer: .venv/.reader
	$(BIN)/python -m pip install --quiet -e ".[pdf]"
	touch $@

.venv/.developer: .venv/.reader
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@

.venv/.marker: .venv/.developer
	$(BIN)/python -m pip install --quiet -e ".[marking]"
	touch $@
