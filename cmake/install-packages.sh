#!/bin/bash
# Usage: install-packages.sh GROUP...
# Installs those Debian packages of the groups in packages.txt that this machine lacks.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
  echo "note: no apt-get here; install the equivalents of cmake/packages.txt yourself" >&2
  exit 0
fi

is_present() {
  case $1 in
    # Node.js often comes from elsewhere, and Debian's packages would displace it.
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null ;;
  esac
}

missing=()
while read -r group packages; do
  [[ " $* " == *" $group "* ]] || continue
  for package in $packages; do
    is_present "$package" || missing+=("$package")
  done
done <"$(dirname "$0")/packages.txt"
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}" >&2
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" update
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
