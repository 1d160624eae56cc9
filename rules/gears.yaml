# yaml-language-server: $schema=schema.json
#
# Turn a train of gears from the one that is animated. For samples/gears.glb.

defaults:
  mode: copy-rotation
  hinge: +z
  bake: all

rules:
  - source: Idler
    target: Driver
    ratio: -0.5 # 12 teeth drive 24, and gears in mesh turn opposite ways

  - source: Pinion
    target: Idler
    ratio: -3 # 24 teeth drive 8
