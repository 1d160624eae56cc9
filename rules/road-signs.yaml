# yaml-language-server: $schema=schema.json
#
# Turn signs to the stretch of road beside them. For samples/lane.glb.

rules:
  - source: "Sign_*"
    target: Road
    mode: look-at
    at: nearest # the road's origin may be anywhere
    hinge: up
