PYTHON ?= python3
export PYTHON
BIN := .venv/bin
SOURCE := linclass linclass_core scenes

.PHONY: demo test lint bench gallery system test-system

demo: .venv/installed
	$(BIN)/linclass render perceptron -o perceptron.mp4

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m compileall -q $(SOURCE)
	$(BIN)/python benchmarks/run.py $(ONLY)

gallery: .venv/installed
	$(BIN)/python scripts/gallery.py

system:
	@sh scripts/system-packages.sh

test-system:
	@sh scripts/system-packages.sh test

.venv/installed: pyproject.toml constraints.txt | system
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	$(BIN)/python -m compileall -q $(SOURCE)
	touch $@

.venv/installed-dev: .venv/installed | test-system
	$(BIN)/pip install -q -c constraints.txt -e '.[dev,voice]'
	touch $@
