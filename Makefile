# Shortcuts over CMake. Each target first installs the Debian packages that it needs and lacks.
#
#   make build    the program, build/bin/gltfaim, and the library
#   make demo     fixes a sample scene and draws it
#   make test     all the tests; CTEST_ARGS='-R Aim' picks some
#   make package  a Debian package, build/gltfaim_*.deb
#   make npm      the npm package, build/gltfaim-*.tgz; it needs micromamba
#   make studio   starts the studio; STUDIO_ARGS names a scene and rules
#   make test-npm   tests the npm package and the studio
#   make test-wine  runs the npm package's main jobs under Windows' Node.js, in Wine
#   make test-threads  runs the tests of the program and the library under ThreadSanitizer
#   make pictures   draws the manual's pictures again, and renews its reference
#   make bench    times the program beside its peers; BENCH_ARGS=--help lists the options
#   make bench-studio  times an edit and a large outline in the studio
#   make fuzz     runs each fuzzer for ten minutes, or for FUZZ_SECONDS
#   make lint     clang-format, clang-tidy, ShellCheck, Flake8, Prettier, ESLint and tsc
#   make format   rewrites the sources as `make lint` wants them laid out
#   make clean    removes the build folder

BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_ARGS ?=
TOOLCHAIN ?= .cache/toolchain

program = $(BUILD)/bin/gltfaim
packages = @bash cmake/install-packages.sh
# A folder that plain `cmake -B` has set up keeps its generator.
generator = $(if $(wildcard $(BUILD)/CMakeCache.txt),,-G Ninja)
has_tests = $(wildcard $(BUILD)/tests/CTestTestfile.cmake)
configure = cmake -S . -B $(BUILD) $(generator) --log-level=WARNING $(CMAKE_ARGS)
compile = cmake --build $(BUILD) --parallel $(JOBS)
sources = find lib tool tests -name '*.[ch]pp'
scripts = git ls-files --cached --others --exclude-standard '*.sh' '*.bash' .ci/run

.PHONY: build demo test package npm studio test-npm test-wine test-threads pictures bench \
  bench-studio fuzz lint format clean
.NOTPARALLEL:

build:
	$(packages) build
	$(configure) $(if $(has_tests),,-DGLTFAIM_TESTS=OFF)
	$(compile) --target gltfaim_tool gltfaim gltfaim_manual

demo: build
	$(program) apply samples/gallery.glb -r rules/gallery.yaml -o $(BUILD)/demo/gallery.glb
	$(program) preview samples/gallery.glb -r rules/gallery.yaml -o $(BUILD)/demo/gallery.png
	@echo "The fixed scene is $(BUILD)/demo/gallery.glb, and its picture $(BUILD)/demo/gallery.png."

test: node_modules/.package-lock.json
	$(packages) build test node deb
	$(configure) -DGLTFAIM_TESTS=ON
	$(compile)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_ARGS)

package: build
	$(packages) deb
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

npm: node_modules/.package-lock.json
	$(packages) build node npm
	bash tool/npm/toolchain.sh $(TOOLCHAIN)
	bash tool/npm/build.sh $(TOOLCHAIN) $(BUILD) $(JOBS)

studio: npm
	node $(BUILD)/npm/package/dist/bin.js studio $(STUDIO_ARGS)

test-npm: npm
	$(packages) test browser
	$(configure) -DGLTFAIM_TESTS=ON
	$(compile) --target gltfaim_tool gltfaim_cli_tests
	bash tests/npm/run.sh $(BUILD) $(JOBS)

test-wine: npm build
	$(packages) wine
	bash tests/npm/wine.sh $(TOOLCHAIN) $(BUILD)

test-threads: build
	$(packages) test node
	bash tests/threads/run.sh $(BUILD) $(JOBS)

pictures: build npm
	$(packages) test browser
	GLTFAIM=$(program) node tests/project/pictures.js
	GLTFAIM_PACKAGE=$(BUILD)/npm/package node tests/studio/pictures.js

bench: npm
	$(packages) build test node bench browser
	$(configure) -DGLTFAIM_TESTS=ON
	$(compile) --target gltfaim_tool tinygltf_copy
	GLTFAIM=$(program) TINYGLTF_COPY=$(BUILD)/bin/tinygltf_copy GLTFAIM_PACKAGE=$(BUILD)/npm/package \
	  node tests/bench/run.js --dir $(BUILD)/bench $(BENCH_ARGS)

bench-studio: npm
	$(packages) browser
	GLTFAIM_PACKAGE=$(BUILD)/npm/package node --test --test-reporter=spec tests/bench/studio.js

fuzz:
	$(packages) build test node fuzz
	bash tests/fuzz/run.sh $(or $(FUZZ_SECONDS),600)

# clang-tidy reads each folder as the one file that it is compiled as. tinygltf.cpp has no code of ours.
lint: node_modules/.package-lock.json
	$(packages) build test node lint
	$(sources) | xargs clang-format-16 --dry-run --Werror
	$(scripts) | xargs shellcheck
	flake8 --max-line-length=100 tests/clients/blender
	npm run lint
	cmake -S . -B $(BUILD)/lint -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None
	run-clang-tidy-16 -quiet -j $(JOBS) -p $(BUILD)/lint -config-file .clang-tidy '(?<!/tinygltf\.cpp)$$'

format: node_modules/.package-lock.json
	$(packages) node lint
	$(sources) | xargs clang-format-16 -i
	npx prettier --log-level warn --write '**/*.{js,ts,tsx,css,html}' 'rules/*.yaml'

clean:
	rm -rf $(BUILD)

node_modules/.package-lock.json: package-lock.json
	$(packages) node
	npm ci --no-audit --no-fund
