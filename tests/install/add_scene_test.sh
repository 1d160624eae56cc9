#!/bin/bash
# gltfaim_add_scene rebuilds just the scenes that a change concerns. $2 is the CMake generator.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"
install_project

# write_scene NAME TEXTURE: it uses NAME.bin, TEXTURE and a texture that all scenes share.
write_scene() {
  printf 'data' >"scenes/$1.bin"
  printf '\x89PNG\r\n\x1a\n%s' "$2" >"scenes/$2"
  cat >"scenes/$1.gltf" <<END
{"asset": {"version": "2.0"},
 "nodes": [{"name": "Lamp"}, {"name": "Sign"}, {"name": "Statue", "translation": [1, 2, 3]}],
 "buffers": [{"uri": "$1.bin", "byteLength": 4}],
 "images": [{"uri": "$2"}, {"uri": "shared%20stone.png"}]}
END
}

aimed() { cmake --build built "$@" | sed -n 's/.*Aiming \([a-z]*\).*/\1/p' | sort | xargs; }

# rebuilds WHEN SCENES: a build makes just these, and the next one nothing.
rebuilds() {
  local first second
  first=$(aimed)
  second=$(aimed)
  expect "What is built $1" "$first" "$2"
  expect "What is built again $1" "$second" ""
}

touching() {
  touch "$1"
  rebuilds "after touching $1" "$2"
}

cp -r "$checkout/tests/install/scenes" .
printf '\x89PNG\r\n\x1a\n' >'scenes/shared stone.png'
write_scene hall hall.png
write_scene yard yard.png
echo '- {source: Lamp, target: Statue, mode: look-at}' >scenes/common.yaml
echo '- {source: Sign, target: Statue, mode: look-at}' >scenes/yard.yaml
cmake -S scenes -B built -G "$2" -DCMAKE_PREFIX_PATH="$work/prefix"

rebuilds "at first" "hall yard"
prefix/bin/gltfaim check built/yard.glb -r scenes/common.yaml -r scenes/yard.yaml

touching scenes/hall.png hall
touching scenes/yard.png yard
touching 'scenes/shared stone.png' "hall yard"
touching scenes/hall.bin hall
touching scenes/yard.gltf yard
touching scenes/yard.yaml yard
touching scenes/common.yaml "hall yard"
touching prefix/bin/gltfaim "hall yard"

echo repainted >>scenes/hall.png
rebuilds "after editing a texture" hall
cmp scenes/hall.png built/hall.png

write_scene hall new.png
rm scenes/hall.png
rebuilds "after replacing a texture with another" hall
touching scenes/new.png hall

rm built/yard.glb
rebuilds "after removing an output" yard

echo '- {source: Sign, target: {point: [0, 0, 0]}, mode: look-at, on-miss: skip}' >scenes/yard.yaml
for attempt in first second; do
  result=passed
  cmake --build built >/dev/null 2>&1 || result=failed
  expect "The $attempt build with a warning under --strict" "$result" failed
done

expect "What is built when an excluded scene is asked for" "$(aimed --target spare)" spare
