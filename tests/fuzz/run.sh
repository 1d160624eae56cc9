#!/bin/bash
# Usage: run.sh [SECONDS [TARGET...]]
# Builds the fuzzers and runs each for SECONDS (60), on one core. The targets are splice, geometry,
# rules, solve and bones. The corpus grows from run to run in the build folder, BUILD (build-fuzz).
# An input that breaks a target is saved there too: once it is fixed, keep it in reproducers/.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-60}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(splice geometry rules solve bones)
build=${BUILD:-build-fuzz}

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DGLTFAIM_FUZZ=ON -DGLTFAIM_TESTS=ON \
  -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS \
-fsanitize=address,undefined -fno-sanitize-recover=all"
cmake --build "$build" --target "${targets[@]/#/fuzz_}"

# Usage: fuzz TARGET SECONDS ARGUMENT...
fuzz() {
  local folders=("$build/corpus/$1")
  mkdir -p "${folders[0]}"
  [[ ! -d tests/fuzz/reproducers/$1 ]] || folders+=("tests/fuzz/reproducers/$1")
  UBSAN_OPTIONS=print_stacktrace=1 nice "$build/tests/fuzz/fuzz_$1" -max_total_time="$2" \
    -timeout=60 -rss_limit_mb=4096 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
    -artifact_prefix="$build/$1-" "${folders[@]}" "${@:3}"
}

for target in "${targets[@]}"; do
  case $target in
    rules) fuzz rules "$seconds" -max_len=2048 -dict=tests/fuzz/rules.dict tests/fuzz/seeds/rules rules ;;
    solve) fuzz solve "$seconds" -max_len=80 -len_control=0 ;;
    bones) fuzz bones "$seconds" -max_len=2048 tests/fuzz/seeds/bones ;;
    *)
      # The samples are large and slow to run, so they get a tenth of the time.
      fuzz "$target" $((seconds / 10 + 1)) samples
      fuzz "$target" $((seconds - seconds / 10)) -max_len=6000 tests/fuzz/seeds/scenes
      ;;
  esac
done
