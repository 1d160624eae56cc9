# An old version, whose policies gltfaim_add_scene must not depend on.
cmake_minimum_required(VERSION 3.16)
project(scenes LANGUAGES NONE)

find_package(gltfaim REQUIRED)

gltfaim_add_scene(hall SCENE hall.gltf RULES common.yaml OUTPUT hall.gltf)
gltfaim_add_scene(yard SCENE yard.gltf RULES common.yaml yard.yaml OUTPUT yard.glb OPTIONS --strict)
gltfaim_add_scene(spare SCENE hall.gltf RULES common.yaml OUTPUT spare.glb EXCLUDE_FROM_ALL)
