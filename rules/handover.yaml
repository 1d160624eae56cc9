# yaml-language-server: $schema=schema.json
#
# Follow one subject with a camera, then ease over to another. For samples/flight.glb.

defaults:
  source: Camera
  mode: look-at
  bake: Flight
  into: "${clip}_Shot" # a copy of the clip, so that the rules can run again

rules:
  - target: Jet

  - target: Tower
    at: center
    weight: { 4: 0, 6: 1 } # from second 4 to second 6, this rule takes over
