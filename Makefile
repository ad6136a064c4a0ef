# The first that is within pyproject.toml's range. gensim has no wheel for a later one.
FITS := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11; do $$name -c '$(FITS)' 2>/dev/null && echo $$name && break; done)
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
# The tests start hundreds of processes, and each would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

SPEECHES := .demo/termspace.toml
CONFIG ?= $(SPEECHES)

.PHONY: demo test lint lint-page stubs bench weights constraints

# Its data stays in .demo, apart from any spaces of your own.
demo: export TERMSPACE_HOME ?= $(CURDIR)/.demo/home
demo: .venv/demo
	@$(BIN)/python examples/demo.py $(SERVE)

test: .venv/encoder
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/dev lint-page
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/buf lint proto
	$(BIN)/buf breaking proto --against proto/released.binpb
	fresh=$$(mktemp -d) && proto/generate.sh $$fresh && diff -r -x __init__.py -x __pycache__ $$fresh/termspace/v1 termspace/v1 \
		&& diff $$fresh/service/workbench/core/rpcs.js service/workbench/core/rpcs.js

# The only target that needs Node.
lint-page: .venv/dev node_modules/.package-lock.json
	mkdir -p build && $(BIN)/buf build proto -o - | $(BIN)/python proto/javascript.py types >build/messages.d.ts
	node_modules/.bin/biome lint --error-on-warnings
	node_modules/.bin/tsc

stubs: .venv/dev
	proto/generate.sh

# make bench CONFIG=termspace.toml
bench: .venv/dev $(CONFIG)
	$(BIN)/python -m benchmarks --config $(CONFIG) --folder .bench

# See training/README.md. Each step reads the weights of those before it.
weights: data = $(or $(DATA),$(error name the folder of corpora and gold files: make weights DATA=/path/to/data))
weights: .venv/encoder
	$(BIN)/python -m training.definitions fit $(data)/corpus --out termspace/definitions/weights.json
	$(BIN)/python -m training.terms fit $(data)/gold/acter $(data)/corpus --out termspace/terms/extraction
	$(BIN)/python -m training.relations --data $(data) --out termspace/relations/weights.json

constraints: $(BIN)/uv
	echo torch | $(BIN)/uv pip compile -q pyproject.toml --all-extras --excludes - --python-version 3.11.0 --no-header --no-annotate -o constraints.txt

$(SPEECHES): | .venv/demo
	$(BIN)/ingest init .demo --demo

.venv/demo .venv/dev: .venv/%: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c constraints.txt -e '.[$*]'
	@touch $@

# torch comes by pip, whose own settings may then choose a build without CUDA.
.venv/encoder: .venv/dev
	$(BIN)/pip install -q --no-compile -c constraints.txt 'torch==2.13.0'
	$(BIN)/uv pip install -q --python $(BIN)/python -c constraints.txt -e '.[encoder]'
	@touch $@

node_modules/.package-lock.json: package.json
	npm install --silent --no-audit --no-fund --no-save
	@touch $@

$(BIN)/uv:
	$(or $(PYTHON),$(error Termspace needs Python 3.11, 3.12 or 3.13; install one, or name it: make PYTHON=/path/to/python)) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check uv
