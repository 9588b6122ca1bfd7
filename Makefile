PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install demo test lint bench browser gpu services-up services-down

install: .venv/installed

demo: .venv/installed
	$(BIN)/leian demo

test: lint browser
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: .venv/installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(or $(DATA),$(error name the data: make bench DATA=FOLDER))

# Where Chromium cannot be installed, the page's tests skip and say so.
browser:
	-@command -v chromium >/dev/null || { apt-get update -qq && apt-get install -qq --yes chromium; }

# The two builds of FAISS overwrite each other's files, so one goes before the other comes.
gpu: .venv/installed
	$(BIN)/python -m pip uninstall --yes faiss-cpu faiss-gpu
	$(PIP) faiss-gpu

services-up: .venv/installed-dev
	$(BIN)/python -m services up

services-down: .venv/installed-dev
	$(BIN)/python -m services down

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch .venv/installed $@
