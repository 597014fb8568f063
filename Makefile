# A thin front to CMake and npm. CONTRIBUTING.md describes each target.
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUITES ?= js cli browser install docs
FUZZERS ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 300

# $(call build,PRESET[,TARGET]) and $(call ctest,PRESET[,TARGET]), from CMakePresets.json.
build = cmake --preset $1 --log-level=WARNING >/dev/null && \
	cmake --build build$(if $(filter release,$1),,/$1) -j $(JOBS) $(if $2,--target $2)
ctest = $(build) && \
	ctest --test-dir build/$1 -j $(JOBS) --output-on-failure --no-tests=error $(if $2,-R '^$2$$')

.PHONY: all packages native wasm js aframe playground examples demo test test-c test-node test-models test-platforms test-aframe test-browsers lint fuzz bench bench-publish clean

all: setup-build native js aframe playground examples

native:
	$(call build,release)

wasm:
	node scripts/wasm.mjs

js: wasm packages
	node scripts/bundle.mjs
	node scripts/declarations.mjs

aframe:
	node scripts/fetch-aframe.mjs

playground: js aframe
	node scripts/playground.mjs

examples: js
	node scripts/examples.mjs

demo: all
	node scripts/demo.mjs

# The command is tested in its sanitized build, which test-c has just made.
test: export INBETWEEN = $(CURDIR)/build/sanitize/inbetween
test: setup-test test-c test-node

test-c:
	$(call ctest,sanitize)

test-node: all
	node --test --test-concurrency=$(JOBS) --test-reporter=spec \
		$(wildcard $(SUITES:%=tests/%/*.test.mjs))

test-models: js
	DIR="$(DIR)" node --test --test-reporter=spec tests/models/folder.test.mjs

test-platforms: setup-ci test-aframe test-browsers
	$(call ctest,gcc)
	$(call ctest,clang,golden)
	$(call ctest,neon,golden)
	$(call ctest,windows)
	$(call ctest,threads,threads_test)

test-aframe: export AFRAME ?= all
test-aframe: setup-test js aframe
	node --test --test-concurrency=$(JOBS) --test-reporter=spec $(wildcard tests/browser/aframe*.test.mjs)

test-browsers: export THREE = all
test-browsers: setup-ci js aframe
	node --test --test-concurrency=$(JOBS) --test-reporter=spec tests/browser/three.test.mjs tests/platforms/browsers.test.mjs tests/platforms/crowds.test.mjs

lint: setup-lint packages
	scripts/lint-c.sh
	npx eslint --max-warnings 0 .
	npx tsc
	npx tsc -p scripts
	scripts/lint-circles.sh
	node scripts/lint-folders.mjs

fuzz: setup-test
	$(call build,fuzz)
	printf '%s\n' $(FUZZERS) | xargs -P $(JOBS) -I NAME \
		scripts/fuzz.sh NAME -max_total_time=$(FUZZ_SECONDS) $(FUZZ_OPTIONS)

bench: setup-test all
	node bench/run.mjs $(ROW)

bench-publish: setup-test all
	node bench/run.mjs --publish

clean:
	rm -rf build dist

setup-%:
	@scripts/setup.sh $*

packages:
	@node scripts/packages.mjs
