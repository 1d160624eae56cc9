#!/bin/bash
# Usage: toolchain.sh FOLDER
# Fills the folder with what the WebAssembly build needs and lacks: Emscripten from conda-forge, and
# Debian's sources of the libraries that the native build links.
set -euo pipefail
# shellcheck source=tool/npm/conda.sh
source "$(dirname "$0")/conda.sh"

libraries=(draco libyaml meshoptimizer pugixml qhull re2 simdjson)
mkdir -p "$1"
toolchain=$(realpath "$1")

# The system's own lists stay as they are: apt is given others, which name the same mirrors.
fetch_sources() {
  local work=$toolchain/apt
  local apt=(apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=-
    -o Dir::State::lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
  rm -rf "$work" "$toolchain/sources"
  mkdir -p "$work/lists/partial" "$work/sources"
  # shellcheck disable=SC2016 # The variables are apt's.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Origin: Debian' 'Identifier: Packages' 'Component: main' | sort -u >"$work/sources.list"
  if [[ ! -s $work/sources.list ]]; then
    echo "error: apt knows no Debian mirror; on Debian 12, run 'apt-get update' first" >&2
    exit 1
  fi
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only "${libraries[@]}")
  # apt has checked the files against the signed index.
  for library in "${libraries[@]}"; do
    dpkg-source -q --no-check --no-copy --extract "$work/${library}"_*.dsc "$work/sources/$library"
  done
  # Debian leaves out RE2's generated tables, and its Python has the module that they need.
  PATH=/usr/bin:$PATH make --silent -C "$work/sources/re2" REBUILD_TABLES=1 \
    re2/perl_groups.cc re2/unicode_casefold.cc re2/unicode_groups.cc
  mv "$work/sources" "$toolchain/sources"
  rm -rf "$work"
}

conda_install "$toolchain/emscripten" emscripten=4.0.9
# The Binaryen that comes with Emscripten is too old to read what its compiler writes.
conda_install "$toolchain/binaryen" binaryen=121
for library in "${libraries[@]}"; do
  [[ -d $toolchain/sources/$library ]] || fetch_sources
done
