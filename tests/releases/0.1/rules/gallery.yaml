#
# Light the statue and frame it. For samples/gallery.glb.

defaults:
  mode: look-at
  target: Statue
  at: center # its origin is at its feet

rules:
  - source: "Spot_*"
  - source: Camera
