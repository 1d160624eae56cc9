#
# Lay each panel flat on the wall nearest to it. For samples/lobby.gltf.

rules:
  - source: "Panel_*"
    target: "Wall_*" # several targets count as one surface
    mode: align-normal
    normal: +z # the panel's front
    target-normal: nearest
    contact: true
