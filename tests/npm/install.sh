# shellcheck shell=bash

# Usage: install_package BUILD FOLDER
# Empties FOLDER, and installs there the tarball that `make npm` left in BUILD.
install_package() {
  local version
  version=$(node -p 'require(process.argv[1]).version' "$1/npm/package/package.json")
  rm -rf "$2"
  mkdir -p "$2"
  npm install --prefix "$2" --offline --no-audit --no-fund "$1/gltfaim-$version.tgz"
}
