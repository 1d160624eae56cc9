# yaml-language-server: $schema=schema.json
#
# Stand a folder of mixed models on the floor. For samples/delivery/.

rules:
  - mode: stand
    up: auto # give the axis instead, such as +z, if the whole folder agrees
    center: true
    files: { not: "wall_*" } # these have their origins on the wall, which would pass for a floor
