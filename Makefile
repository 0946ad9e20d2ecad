PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint

lab: .venv/installed
	$(BIN)/jupyter lab notebooks/1-quick-start.ipynb $(LAB_FLAGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[formats]"
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[formats,dev]"
	touch $@ .venv/installed
