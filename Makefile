PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

DEMO := .demo/termspace.toml
CONFIG ?= $(DEMO)

.PHONY: demo test lint stubs bench constraints

# Its data stays in .demo, apart from any spaces of your own.
demo: export TERMSPACE_HOME ?= $(CURDIR)/.demo/home
demo: .venv/demo $(DEMO)
	$(BIN)/ingest build --config $(DEMO)
	@sh examples/demo.sh $(SERVE)

test: .venv/dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/buf lint proto
	$(BIN)/buf breaking proto --against proto/released.binpb
	fresh=$$(mktemp -d) && proto/generate.sh $$fresh && diff -r -x __init__.py -x __pycache__ $$fresh/termspace/v1 termspace/v1

stubs: .venv/dev
	proto/generate.sh

# make bench CONFIG=termspace.toml GOLD=ref_EN.csv
bench: export TERMSPACE_HOME ?= $(CURDIR)/.demo/home
bench: .venv/dev $(CONFIG)
	$(BIN)/ingest build --config $(CONFIG)
	$(BIN)/python -m benchmarks.queries --config $(CONFIG)
	$(BIN)/python -m benchmarks.sweep --config $(CONFIG) $(if $(GOLD),--gold $(GOLD))

constraints: $(BIN)/uv
	$(BIN)/uv pip compile -q pyproject.toml --extra dev --python-version 3.11.0 --no-header --no-annotate -o constraints.txt

$(DEMO): | .venv/demo
	$(BIN)/ingest init .demo --demo

.venv/demo .venv/dev: .venv/%: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install -q --compile-bytecode --python $(BIN)/python -c constraints.txt -e '.[$*]'
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check uv
