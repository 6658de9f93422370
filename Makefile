PYTHON ?= python3
export PYTHON
BIN := .venv/bin
SOURCE := linclass linclass_core scenes
JOBS ?= auto
PYTEST := pytest -q -n $(JOBS) --dist worksteal
# A version that uv can find or download, or the path of an interpreter.
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
NEWEST_EXTRAS ?= dev

.PHONY: demo test test-versions test-oldest test-newest lint bench gallery screenshot system test-system

demo: .venv/installed
	$(BIN)/linclass render perceptron -o perceptron.mp4

test: lint
	OPENBLAS_NUM_THREADS=1 $(BIN)/$(PYTEST)

test-versions: test-oldest test-newest

# The lowest version that pyproject.toml allows of each dependency. The tools that test them stay recent.
test-oldest: .venv/installed-dev
	$(BIN)/uv venv -q --clear --python $(OLDEST_PYTHON) .venv/oldest
	$(BIN)/uv pip install --python .venv/oldest --resolution lowest-direct -e '.[voice]'
	$(BIN)/uv pip freeze -q --python .venv/oldest --exclude-editable > .venv/oldest/versions.txt
	$(BIN)/uv pip install -q --python .venv/oldest -c .venv/oldest/versions.txt -e '.[dev,voice]'
	OPENBLAS_NUM_THREADS=1 .venv/oldest/bin/$(PYTEST)

# Piper's onnxruntime has no build for Python 3.15. With an earlier one, give NEWEST_EXTRAS=dev,voice.
test-newest: .venv/installed-dev
	$(BIN)/uv venv -q --clear --python $(NEWEST_PYTHON) .venv/newest
	$(BIN)/uv pip install --python .venv/newest -e '.[$(NEWEST_EXTRAS)]'
	OPENBLAS_NUM_THREADS=1 .venv/newest/bin/$(PYTEST)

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

screenshot: .venv/installed-dev
	$(BIN)/python scripts/screenshot.py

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
