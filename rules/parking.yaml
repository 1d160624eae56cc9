# yaml-language-server: $schema=schema.json
#
# Stand cars and a fence on a hill. For samples/lane.glb.

defaults:
  mode: align-normal
  target: Terrain
  normal: +y
  max-gap: 0.05 # warn of a foot that ends further than this from the ground

rules:
  - source: "Car_*"
    feet: { node: "Wheel_*" }

  - source: "Fence_*"
    feet: auto # its posts are in one line, so it follows the slope but does not lean over
