#
# Turn flat cut-outs toward the camera, keeping them upright. For samples/lobby.gltf.

rules:
  - source: "Cutouts/*"
    target: Camera
    mode: look-at
    hinge: up
