# `make run` to play, `make test` to test, `make check` for all that CI does.

HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Python compiles a module when it first loads it, and keeps the result. Most are never loaded.
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE
# A file's tests share their servers, so they stay in one process. tests/harness/order.py orders the files.
PYTEST_ARGS = -ra --numprocesses auto --maxprocesses 6 --dist loadfile --no-loadscope-reorder
# One part works while another waits for a server or a download, and one that fails stops no other.
SIDE_BY_SIDE = --no-print-directory --jobs --keep-going

.PHONY: run hosted test test-long lint check chaos bench screenshots messages
.PHONY: on-sqlite on-postgres linters test-tools programs node-tools

run: $(VENV)/.installed
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

hosted: $(VENV)/.installed-dev
	@$(BIN)/python tests/harness/needs.py postgres redis
	@exec $(BIN)/python -m tests.harness.local --host $(HOST) --port $(PORT)

test: test-tools
	@$(MAKE) $(SIDE_BY_SIDE) on-sqlite on-postgres

test-long: test-tools
	@$(BIN)/python tests/harness/needs.py caddy pgbouncer
	@$(MAKE) $(SIDE_BY_SIDE) on-sqlite on-postgres PYTEST_ARGS="$(PYTEST_ARGS) -m long --timeout 3600"

lint: test-tools
	@$(MAKE) --no-print-directory linters

check: test-tools
	@$(MAKE) $(SIDE_BY_SIDE) linters on-sqlite on-postgres

on-sqlite:
	$(BIN)/python -m pytest $(PYTEST_ARGS)

# Its report is held until it ends, to stay in one piece.
on-postgres:
	@report=$$($(BIN)/python -m tests.harness.on_postgres --sample $(PYTEST_ARGS) 2>&1); status=$$?; \
	printf '\nOn PostgreSQL:\n%s\n' "$$report"; exit $$status

linters:
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	npm run check

chaos: $(VENV)/.installed-dev
	@$(BIN)/python tests/harness/needs.py postgres redis
	$(BIN)/python -m tests.chaos $(ARGS)

bench: $(VENV)/.installed-dev
	@$(BIN)/python tests/harness/needs.py postgres redis
	$(BIN)/python -m tests.bench.flat_out $(ARGS)

screenshots: test-tools
	$(BIN)/python -m tests.screenshots $(ARGS)

messages: $(VENV)/.installed-dev
	@$(BIN)/python tests/harness/needs.py gettext
	$(BIN)/python -m tests.messages

test-tools:
	@$(MAKE) --silent $(SIDE_BY_SIDE) $(VENV)/.installed-dev node-tools

programs:
	@$(PYTHON) tests/harness/needs.py

node-tools: programs
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules/.package-lock.json; fi

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Teen Patti needs Python 3.11 or newer: try PYTHON=python3.12.")'
	$(PYTHON) -m venv $(VENV)

# Installing the package compiles the translations.
$(VENV)/.installed: requirements.txt pyproject.toml $(shell find locale -name "*.po") | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	@$(PIP) --requirement requirements.txt
	@$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	@echo "Installing the test tools ..."
	@$(PIP) --requirement requirements-dev.txt
	@touch $@
