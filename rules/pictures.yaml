# yaml-language-server: $schema=schema.json
#
# Hang pictures and a shelf flat on walls, the right way up. For samples/hall.glb.

defaults:
  mode: align-normal
  twist: { axis: +y, toward: +y }

rules:
  - source: "Picture_*"
    target: "Wall_*"
    normal: +z
    target-normal: nearest
    pivot: bottom # the side away from `normal`, which is the picture's back
    contact: true

  - source: Shelf
    target: Wall_Back
    normal: { plane: -z }
    target-normal: { plane: +z }
    facing: opposite
    pivot: face
    contact: center # the middle of its back meets the middle of the wall
