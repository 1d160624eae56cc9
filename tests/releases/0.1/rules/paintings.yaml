#
# Pair each lamp with the painting of the same title. For samples/gallery.glb.

rules:
  - source: "Lamp_*"
    target: "Painting_${1}" # what the * matched
    mode: look-at
    expect: 4 # fail if a lamp is lost or renamed
