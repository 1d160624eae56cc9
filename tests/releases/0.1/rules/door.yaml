#
# Swing the door open as far as its stop. For samples/lobby.gltf.

rules:
  - source: Door
    target: Doorstop
    mode: look-at
    forward: +x # along the leaf, away from the hinges
    hinge: +y
    pivot: [-0.5, 0, 0] # the hinge edge; the door's origin is its centre
