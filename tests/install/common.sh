# shellcheck shell=bash
# Sourced by each test, whose first argument is the build folder. It leaves the test in an empty
# folder outside the checkout, with a space in its name.
set -euo pipefail

build=$(realpath "$1")
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d -t 'gltfaim test.XXXXXX')
trap 'rm -rf "$work"' EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
cd "$work"
# Builds made here are independent of a `make test` around them.
unset MAKEFLAGS MAKELEVEL DESTDIR

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] && return
  printf '%s\n-- is:\n%s\n-- should be:\n%s\n' "$@" >&2
  exit 1
}

# Installs into ./prefix by way of another folder, which shows that the tree can be moved.
# Naming the only component spares the manifest of a real installation from this build.
install_project() {
  cmake --install "$build" --prefix "$work/staged" --component Unspecified >/dev/null
  mv staged prefix
}

# Fails unless PROGRAM fixes the gallery, which it leaves in ./expected.glb.
run_main_job() {
  local status=0
  cp "$checkout/samples/gallery.glb" "$checkout/rules/gallery.yaml" .
  "$1" check gallery.glb -r gallery.yaml >/dev/null 2>&1 || status=$?
  expect "The exit status of check, before the fix" "$status" 1
  "$1" apply gallery.glb -r gallery.yaml -o expected.glb
  "$1" check expected.glb -r gallery.yaml
}

# Builds the consumer project in ./built, passing the arguments to CMake.
build_consumer() {
  cp -r "$checkout/tests/install/consumer" .
  cp "$checkout/samples/gallery.glb" "$checkout/rules/gallery.yaml" consumer
  cmake -S consumer -B built -G Ninja --log-level=WARNING "$@"
  cmake --build built --parallel "$(nproc)"
}

# Fails unless the library and gltfaim_add_scene both wrote what `run_main_job` did.
check_consumer() {
  built/aim gallery.glb gallery.yaml by-library.glb
  cmp by-library.glb expected.glb
  cmp built/gallery.glb expected.glb
}
