#!/bin/bash
# Usage: run.sh BUILD JOBS
# Installs the tarball in an empty folder, and tests that copy: the command, the API and the studio.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$(realpath "$1")
# shellcheck source=tests/npm/install.sh
source tests/npm/install.sh
install_package "$build" "$build/npm/installed"
export GLTFAIM_PACKAGE=$build/npm/installed/node_modules/gltfaim

npx publint run --strict "$GLTFAIM_PACKAGE"
seq 0 $(($2 - 1)) | GLTFAIM=$GLTFAIM_PACKAGE/dist/bin.js GTEST_TOTAL_SHARDS=$2 \
  xargs -P "$2" -I{} env GTEST_SHARD_INDEX={} "$build/tests/cli/gltfaim_cli_tests" --gtest_brief=1
GLTFAIM=$build/bin/gltfaim node --test --test-reporter=spec tests/npm/*.test.js tests/studio/*.test.js
