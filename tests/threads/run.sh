#!/bin/bash
# Usage: run.sh BUILD JOBS
# Runs the tests of the program and the library under ThreadSanitizer. Then it checks that this
# build, on three threads, writes the same bytes as the program in BUILD does on one core.
set -euo pipefail
cd "$(dirname "$0")/../.."

usual=$(realpath "$1")/bin/gltfaim
build=$1/threads
export TSAN_OPTIONS="halt_on_error=1 abort_on_error=1"

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DGLTFAIM_TESTS=ON -DGLTFAIM_PLAIN_THREADS=ON \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O0 -g1 -fsanitize=thread"
cmake --build "$build" --parallel "$2"
ctest --test-dir "$build" --parallel "$2" --output-on-failure --no-tests=error -LE slow

printf '#!/bin/bash\nexec taskset -c 0 %q "$@"\n' "$usual" >"$build/one-core"
chmod +x "$build/one-core"
node tests/compare.js "$build/one-core" "$build/bin/gltfaim" .yaml
