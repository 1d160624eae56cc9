#!/bin/bash
# Usage: wine.sh TOOLCHAIN BUILD
# Runs the main jobs of the installed tarball under Windows' Node.js, in Wine.
set -euo pipefail
cd "$(dirname "$0")/../.."
toolchain=$(realpath "$1")
build=$(realpath "$2")
# shellcheck source=tool/npm/conda.sh
source tool/npm/conda.sh
# shellcheck source=tests/npm/install.sh
source tests/npm/install.sh

conda_install "$toolchain/windows" --platform win-64 nodejs=20
export WINEPREFIX=$toolchain/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
wine winecfg -v win10 >/dev/null
install_package "$build" "$WINEPREFIX/drive_c/project"
WINDOWS_NODE=$toolchain/windows/node.exe GLTFAIM=$build/bin/gltfaim \
  node --test --test-reporter=spec tests/npm/windows.js
