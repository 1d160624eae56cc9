#
# Point each sign at the node that its extras name. For samples/lobby.gltf.

rules:
  - source: { extras: { role: sign } }
    target: "${extras.destination}"
    mode: look-at
    forward: +x # the arrow's tip
    hinge: +y # stay level on the post
