#!/bin/bash
# A project that fetches gltfaim from a git URL gets the library and gltfaim_add_scene, no more.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# A repository of its own holds the sources as they are now, committed or not.
mkdir origin
cp -r "$checkout"/{CMakeLists.txt,cmake,lib,tool} origin
export GIT_CONFIG_GLOBAL=/dev/null
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=test -c user.email= commit --quiet --message Sources

# With no build type it is not optimised, and compiles soonest.
build_consumer -DGLTFAIM_REPOSITORY="file://$work/origin" \
  -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON --no-warn-unused-cli
run_main_job built/_deps/gltfaim-build/bin/gltfaim
check_consumer

mkdir prefix
cmake --install built --prefix "$work/prefix"
expect "What the consumer installs" "$(ls prefix)" ""
expect "The consumer's packaging files" "$(find built -name 'CPack*')" ""
expect "The consumer's build type" "$(sed -n 's/^CMAKE_BUILD_TYPE:.*=//p' built/CMakeCache.txt)" \
  "${CMAKE_BUILD_TYPE:-}"
