#!/bin/bash
# Usage: build.sh TOOLCHAIN BUILD JOBS
# Builds the package in BUILD/npm/package, and packs it as BUILD/gltfaim-VERSION.tgz.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
root=$(realpath "$here/../..")
toolchain=$(realpath "$1")
mkdir -p "$2/npm"
build=$(realpath "$2")
package=$build/npm/package
version=$(sed -n 's/^project(gltfaim VERSION \([0-9.]*\) .*/\1/p' "$root/CMakeLists.txt")

(
  export PATH=$toolchain/emscripten/bin:$PATH EM_BINARYEN_ROOT=$toolchain/binaryen EMCC_CORES=$3
  emcmake cmake -S "$here" -B "$build/npm/wasm" -G Ninja --log-level=WARNING \
    -DGLTFAIM_SOURCES="$toolchain/sources" -DGLTFAIM_VERSION="$version"
  cmake --build "$build/npm/wasm" --parallel "$3"
)

rm -rf "$package"
cd "$root"
npx tsc --project "$here" --outDir "$package/dist"
cp "$build/npm/wasm/gltfaim.wasm" "$package/dist/"
cp LICENSE rules/schema.json "$here/README.md" "$package"
cp "$here/package.json" "$package"
GLTFAIM_PACKAGE=$package npx vite build tool/studio

# Debian's copyright files give the terms of each library that is compiled in.
mkdir "$package/licenses"
for library in "$toolchain"/sources/*; do
  cp "$library/debian/copyright" "$package/licenses/$(basename "$library").txt"
done
for library in fonts-dejavu-core libcli11-dev libfast-float-dev libfmt-dev libglm-dev libspdlog-dev \
  libstb-dev libtinygltf-dev nlohmann-json3-dev; do
  cp "/usr/share/doc/$library/copyright" "$package/licenses/$library.txt"
done
cp /usr/share/common-licenses/Apache-2.0 "$package/licenses/Apache-2.0.txt"
cp "$toolchain/sources/qhull/COPYING.txt" "$package/licenses/qhull-copying.txt"
emscripten=$(echo "$toolchain"/emscripten/lib/emscripten-*)
cp "$emscripten/LICENSE" "$package/licenses/emscripten.txt"
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$package/licenses/musl.txt"
cp "$emscripten/system/lib/libcxx/LICENSE.TXT" "$package/licenses/libcxx.txt"

cd "$package"
chmod +x dist/bin.js
npm pkg set version="$version"
npm pack --silent --pack-destination "$build"
