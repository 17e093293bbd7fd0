PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
PEER := benchmarks/peer/node_modules/.package-lock.json
TYPESCRIPT := examples/typescript/node_modules/.package-lock.json
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

.PHONY: install demo test test-postgres faults faults-short limits limits-short test-install test-typescript fuzz schemas lint lock bench bench-headline

install: $(READY)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

$(READY): requirements.lock pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.lock --editable .
	touch $@

demo: $(READY)
	$(BIN)/trionfi demo

test: $(READY)
	$(PYTEST)

test-postgres: $(READY)
	$(BIN)/python -m tests.support.throwaway -- $(PYTEST)

faults: $(READY)
	$(BIN)/python -m tests.faults $(ARGS)

faults-short: $(READY)
	$(BIN)/python -m tests.faults --moves 600 --faults 12 --tables 3

limits: $(READY)
	$(BIN)/pytest -q tests/limits/*.py $(ARGS)

limits-short: $(READY)
	$(BIN)/pytest -q -m 'not heavy' tests/limits/capped_*.py

test-install: $(READY)
	$(BIN)/python -m tests.installing

$(TYPESCRIPT): examples/typescript/package-lock.json
	npm ci --silent --ignore-scripts --prefix examples/typescript

test-typescript: $(READY) $(TYPESCRIPT)
	npm run --silent --prefix examples/typescript build
	$(BIN)/pytest tests/clients/typescript.py

fuzz: $(READY)
	$(BIN)/python -m tests.support.throwaway -- $(PYTEST) --dist load tests/clients/fuzzing.py

schemas: $(READY)
	$(BIN)/python -m tests.published $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.published --check

lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --group dev pyproject.toml --output-file requirements.lock

$(PEER): benchmarks/peer/package-lock.json
	npm ci --silent --ignore-scripts --prefix benchmarks/peer

bench: $(READY) $(PEER)
	@$(BIN)/python -m benchmarks $(ARGS)

bench-headline: $(READY) $(PEER)
	@$(BIN)/python -m benchmarks headline $(ARGS)
