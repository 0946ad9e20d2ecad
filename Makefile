PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint lowest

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

# The main jobs, on the lowest version of each dependency that pyproject.toml declares.
lowest: .venv/installed-dev
	$(BIN)/uv venv --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --python .venv/lowest --resolution lowest-direct --only-binary :all: -r pyproject.toml --extra formats --extra embeddings
	$(BIN)/uv pip install --python .venv/lowest pytest hypothesis fpdf2 python-docx -e .
	.venv/lowest/bin/python -m pytest tests/released tests/text tests/results/test_topics.py tests/results/test_print.py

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
