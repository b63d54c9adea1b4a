# Every target installs what it lacks. docs/development.md describes them.

MODEL ?= HuggingFaceTB/SmolLM2-1.7B-Instruct
PORT ?= 8081
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
export MODEL PORT PREFIX FUZZ_SECONDS

PEER_PYTHON := .venv-peer/bin/python
WITH_LLAMA := PATH="$$PATH:$(CURDIR)/.venv-llama/bin"
THREADED_TESTS := $(patsubst %,tests/python/test_%.py,server_soak server_pool server_faults server_memory server_changing_files disk_cache placement)

.PHONY: build run chat install deb wheel replicas test test-arm test-full fuzz kernels lint bench bench-convert bench-embeddings bench-grammar bench-overhead
.NOTPARALLEL:

build:
	@scripts/build.sh default hf2q

run: build
	@exec scripts/run.sh "$$MODEL" "$$PORT"

chat: build
	@exec build/hf2q chat --model "$$MODEL" $(ARGS)

install: build
	cmake --install build --strip --prefix "$$PREFIX"

deb: build
	@scripts/install-packages.sh deb
	cd build && cpack -G DEB

wheel:
	@scripts/wheel.sh

replicas: build
	@scripts/python-environment.sh router
	@exec .venv-router/bin/python scripts/replicas.py --port "$$PORT" "$$MODEL" $(ARGS)

test:
	@scripts/python-environment.sh test
	@scripts/with-lavapipe.sh
	@scripts/build.sh default all
	ctest --test-dir build --output-on-failure
	.venv-test/bin/pytest

test-arm:
	@scripts/test-arm.sh

test-full: test
	ctest --test-dir build --output-on-failure -C full -L full
	@scripts/test-arm.sh --all
	@scripts/install-packages.sh bench
	@scripts/install-packages.sh browser
	@scripts/install-packages.sh deb
	@scripts/install-packages.sh shells
	@scripts/python-environment.sh peer
	@scripts/python-environment.sh frameworks
	@scripts/python-environment.sh packers
	@scripts/python-environment.sh drafters
	@scripts/llama-programs.sh
	$(WITH_LLAMA) .venv-test/bin/pytest -m full --peer-python=$(PEER_PYTHON) \
	  --frameworks-python=.venv-frameworks/bin/python --packers=.venv-packers \
	  --drafters=.venv-drafters
	@scripts/build.sh sanitize all
	ctest --test-dir build-sanitize --output-on-failure
	.venv-test/bin/pytest --build-dir=build-sanitize
	@scripts/build.sh races hf2q faulty_server scripted_server logits_driver engine_tests
	TSAN_OPTIONS=halt_on_error=1 build-races/engine_tests
	TSAN_OPTIONS=halt_on_error=1 .venv-test/bin/pytest --build-dir=build-races $(THREADED_TESTS)

fuzz:
	@scripts/fuzz.sh "$$FUZZ_SECONDS" $(ARGS)

kernels:
	@scripts/python-environment.sh kernels
	.venv-kernels/bin/python scripts/generate_kernels.py $(ARGS)

lint:
	@scripts/lint.sh

bench:
	@scripts/python-environment.sh peer
	@scripts/build.sh default hf2q synthetic_gguf
	$(PEER_PYTHON) bench/cpu.py $(ARGS)

bench-convert: build
	@scripts/install-packages.sh bench
	@scripts/python-environment.sh peer
	$(PEER_PYTHON) bench/convert.py $(if $(filter file,$(origin MODEL)),,"$$MODEL") $(ARGS)

bench-overhead: build
	python3 bench/overhead.py "$$MODEL" $(ARGS)

bench-embeddings: build
	@scripts/python-environment.sh peer
	@scripts/python-environment.sh test
	.venv-test/bin/python bench/embeddings.py $(ARGS)

bench-grammar:
	@scripts/python-environment.sh test
	@scripts/build.sh default text_driver
	.venv-test/bin/python bench/grammar.py $(ARGS)
