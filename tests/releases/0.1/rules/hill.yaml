#
# Seat floating and buried props on the ground. For samples/hill.glb.

defaults:
  mode: align-normal
  target: Terrain
  normal: +y
  target-normal: below
  contact: true

rules:
  - source: "Rocks/*"

  - source: "Trees/*"
    max-tilt: 5 # trees grow almost straight up, whatever the slope
    gap: -0.1 # sink the trunk, so that its downhill side meets the ground

  - source: Bushes
    instances: true # each bush, not the node that holds them
