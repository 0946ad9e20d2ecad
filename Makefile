PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint

lab: .venv/installed
	$(BIN)/jupyter lab notebooks/1-quick-start.ipynb $(LAB_FLAGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[formats]"
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[formats,dev]"
	touch $@ .venv/installed
