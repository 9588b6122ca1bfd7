PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# A quick set of tests for each step of the product.
STEP ?= readers ingest search ask http exports
TESTS_readers := tests/indexer/readers
TESTS_ingest := tests/indexer/test_ingest.py tests/engine/store
TESTS_search := tests/engine/search tests/engine/ranking/test_reranker.py
TESTS_ask := tests/engine/answering/test_routing.py tests/engine/answering/test_shipped.py tests/engine/nn
TESTS_http := tests/leian/http/test_searches.py tests/leian/http/test_jobs.py
TESTS_exports := tests/leian/exports
QUICK = $(foreach step,$(STEP),$(or $(TESTS_$(step)),$(error no step $(step): see the Makefile)))

LOWEST := .venv-lowest
# With the quick tests, these reach every dependency.
LOWEST_TESTS := tests/engine/test_settings.py tests/leian/test_cli.py \
	tests/leian/commands/test_lfesm.py tests/leian/report tests/leian/mcp \
	tests/engine/index/text/test_elasticsearch.py tests/workers/test_cluster.py

.PHONY: install demo test quick test-lowest lint bench pictures browser gpu services-up services-down

install: .venv/installed

demo: .venv/installed
	$(BIN)/leian demo

test: lint browser
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

quick: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest $(QUICK)

# Test the lowest version of each dependency that pyproject.toml allows.
# That torch is a download of several GB, so CI leaves this out.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet uv
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --resolution lowest-direct --editable .
	$(LOWEST)/bin/uv pip freeze --python $(LOWEST) --exclude-editable > $(LOWEST)/versions.txt
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --constraint $(LOWEST)/versions.txt \
		hypothesis openpyxl pytest pytest-xdist requests
	OMP_NUM_THREADS=1 $(LOWEST)/bin/pytest $(QUICK) $(LOWEST_TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry engine indexer leian migrations workers

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed $(or $(DATA),$(error name the data: make bench DATA=FOLDER)) $(OPTIONS)

# The pictures of the Chinese guide and of the README.
pictures: .venv/installed-dev browser
	$(BIN)/python docs/pictures.py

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
