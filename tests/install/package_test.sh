#!/bin/bash
# The Debian package, unpacked, runs the main job and serves find_package.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

if [[ ! -e /etc/debian_version ]]; then
  echo "skipped: only a Debian system can tell what the package depends on"
  exit 77
fi

cpack --config "$build/CPackConfig.cmake" -B "$work"
dpkg-deb --extract gltfaim_*.deb root

# Depends names exactly the packages that hold the libraries which the binaries ask for.
needed=$(objdump -p root/usr/bin/gltfaim "$(find root -name libgltfaim.so)" |
  awk '$1 == "NEEDED" { print "*/" $2 }' | sort -u | xargs dpkg-query --search |
  grep -E '^[^:]+:'"$(dpkg --print-architecture)": | cut -d : -f 1 | sort -u)
# A virtual package, such as spdlog's, is stood for by the one that provides it.
depends=$(dpkg-deb --field gltfaim_*.deb Depends | tr , '\n' | awk '{ print $1 }' |
  while read -r name; do
    dpkg-query --show --showformat '${Package} ${Provides} \n' | tr -d , |
      awk -v name="$name" '{ for (i = 1; i <= NF; i++) if ($i == name) print $1 }'
  done | sort -u)
expect "The package's dependencies" "$depends" "$needed"

run_main_job root/usr/bin/gltfaim
build_consumer -DCMAKE_PREFIX_PATH="$work/root/usr"
[[ $(ldd built/aim) == *"$work/root/usr/"* ]]
check_consumer
