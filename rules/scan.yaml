# yaml-language-server: $schema=schema.json
#
# Set a tilted scan on its base, square to the axes. For samples/scan.glb.

rules:
  - mode: stand
    level: true
    square: true
    center: true
