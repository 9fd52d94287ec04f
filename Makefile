PYTHON ?= python3
BIN := .venv/bin

.PHONY: run site test lint bench hall browser

run: .venv/run-ready
	$(BIN)/streamlit run app.py

site: .venv/run-ready
	PYTHONPATH=lib $(BIN)/python -m avglens.hosts.site

test: browser site
	$(BIN)/pytest -n 2 --dist loadfile -rfEs

lint: .venv/test-ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=lib $(BIN)/lint-imports
	npm run --silent lint

bench: browser
	PYTHONPATH=lib $(BIN)/python -m benchmarks

hall: .venv/test-ready
	PYTHONPATH=lib $(BIN)/python -m benchmarks.hall
	PYTHONPATH=lib $(BIN)/python -m benchmarks.bystanders
	PYTHONPATH=lib $(BIN)/python -m benchmarks.room

browser: .venv/test-ready
	$(BIN)/python -m tests.install_browser

.venv/run-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: .venv/run-ready requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/ready: package.json
	npm install --silent --no-package-lock
	touch $@
