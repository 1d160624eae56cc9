# shellcheck shell=bash

# Usage: conda_install FOLDER ARGUMENT...
# Installs packages from conda-forge in a folder of their own, unless that has been done.
conda_install() {
  local folder=$1
  shift
  [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "error: installing $* needs micromamba, a single program that needs no set-up" >&2
    echo "  hint: put it on your PATH, as https://mamba.readthedocs.io describes under Installation" >&2
    exit 1
  fi
  echo "Installing $*" >&2
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
  echo "$*" >"$folder/installed"
}
