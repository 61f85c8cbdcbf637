# Ray and onnxruntime have no build for a later Python than this one. The demo needs neither.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)
INSTALL = $(VENV)/bin/pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test test-cluster test-install lint

demo: $(VENV)/base
	$(VENV)/bin/isopleth demo --out out/demo

test: $(VENV)/everything
	$(VENV)/bin/pytest --numprocesses 2 --dist loadfile

test-cluster: $(VENV)/everything
	scripts/test-cluster

test-install: $(VENV)/everything
	$(VENV)/bin/pytest --numprocesses 2 --maxschedchunk 1 -m install tests/test_install.py

lint: $(VENV)/everything
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/base: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) .
	touch $@

$(VENV)/everything: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) ".[server,embeddings,study,dev]"
	touch $@ $(VENV)/base
