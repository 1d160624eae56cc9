#
# Aim each camera at its ".Target" node, since glTF keeps no constraints. For samples/gallery.glb.

rules:
  - source: { kind: camera }
    target: "${name}.Target"
    mode: look-at
