# Needs only make and Python 3.11 to 3.14. Every target sets up .venv for itself.

PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
BUILD := $(BIN)/jupyter-book build . --all --warningiserror --keep-going
CHAPTERS ?= $(wildcard chapters/*.ipynb docs/*.ipynb)

.PHONY: book serve test fast lint lab lab-zh pdf refresh translations reference data bench constraints clean

book: $(READY)  ## Run the chapters and build the site in _build/html, with the Chinese one in zh/
	rm -rf _build/html
	$(BUILD)
	$(BIN)/python -m publishing.translation.edition

serve: $(READY)  ## Serve the site, whose exercises cannot run from a folder; builds it if there is none
	test -f _build/html/_static/python/files.json || $(MAKE) book
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory _build/html $(PORT)

test: book  ## Run pytest, the doctests and strict nbval; the browser tests visit the built site
	$(BIN)/pytest --nbval --nbval-current-env --numprocesses auto --dist loadfile --no-loadscope-reorder

fast: $(READY)  ## Run the tests that need no browser, site, downloads or package index
	$(BIN)/pytest --fast

lint: $(READY)  ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lab: $(READY)  ## Open the chapters in JupyterLab
	$(BIN)/python -m publishing.lab

lab-zh: $(READY)  ## Open the Chinese notebooks in JupyterLab, from notebooks-zh/
	$(BIN)/python -m publishing.lab --lang zh

pdf: $(READY)  ## Typeset _build/latex/housekit.pdf
	@command -v xelatex >/dev/null && command -v latexmk >/dev/null || \
		{ echo "make pdf needs xelatex and latexmk: see docs/contributing.md"; exit 1; }
	rm -rf _build/latex
	$(BUILD) --builder latex
	$(MAKE) -C _build/latex all-pdf LATEXMKOPTS="-silent -halt-on-error"
	@! grep "Missing character" _build/latex/housekit.log

refresh: $(READY)  ## Run the CHAPTERS again and store their outputs
	$(BIN)/python -m publishing.refresh $(CHAPTERS)

translations: $(READY)  ## Bring the catalogues into step with the English, and list what to translate
	$(BIN)/python -m publishing.translation.catalogues

reference: $(READY)  ## Write docs/api/ and docs/recipes/ again from the docstrings
	$(BIN)/python -m publishing.api

data: $(READY)  ## Download the data sets that are not bundled
	$(BIN)/python -c "from housekit.tables import downloads as d; [*map(d.fetch, d.DOWNLOADS.values())]"

bench: $(READY)  ## Install the peers (several GB) and time housekit against them
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/pip install --quiet --no-deps metaperceptron==2.2.0 mealpy==3.0.3
	$(BIN)/python -m benchmarks

constraints: $(READY)  ## Pin the newest versions that have wheels for the oldest Python
	$(BIN)/uv pip compile pyproject.toml --extra book --extra dask --extra test --quiet --upgrade \
		--python-version 3.11.0 --only-binary :all: --no-annotate --no-header -o constraints.txt

clean:
	rm -rf _build

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and \
		'The pinned versions need Python 3.11 to 3.14: try make PYTHON=python3.14')"
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[book,dask,test]"
	touch $@
