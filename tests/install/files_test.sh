#!/bin/bash
# What `cmake --install` installs, and what it keeps private.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
install_project
library=$(find prefix -name libgltfaim.so)

expect "The headers" "$(ls prefix/include/gltfaim)" \
  "$(printf '%s.hpp\n' batch diagnostic gltfaim inspect preview report schema)"
for header in prefix/include/gltfaim/*; do
  expect "What $header includes beyond the standard library and its own kind" \
    "$(grep '^#include' "$header" | grep -Ev '<[a-z_]+>|"gltfaim/')" ""
done

expect "The exported names" \
  "$(nm --dynamic --defined-only --demangle "$library" | cut -d ' ' -f 3 | sed 's/[[(].*//' |
    LC_ALL=C sort -u)" \
  "$(printf 'gltfaim::%s\n' Batch::{Batch,diagnostics,ok,run,scenes,size} \
    Rules::{diagnostics,from_files,from_inputs,from_keys,from_text,ok,size} \
    apply_in_place apply_rules apply_to_bytes check depfile describe_change describe_keys \
    infer_rules json_report json_schema junit_report list_nodes name_of preview)"

expect "What the CMake package needs from elsewhere" \
  "$(grep -rE 'LINK_(DEPENDENT_)?LIBRARIES|^ *find_(dependency|package)' \
    "$(dirname "$library")/cmake")" ""
expect "Text files that name the checkout or the build" \
  "$(grep -rIlF -e "$checkout/" -e "$build/" prefix)" ""

prefix/bin/gltfaim schema | cmp - prefix/share/gltfaim/schema.json

expect "The example in docs/library.md" \
  "$(awk '/^```/ { shown = /cpp/; next } shown' "$checkout/docs/library.md")" \
  "$(<"$checkout/tests/install/consumer/aim.cpp")"
