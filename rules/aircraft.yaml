# yaml-language-server: $schema=schema.json
#
# Fly an aircraft nose first along its path, leaning into the curves. For samples/flight.glb.

rules:
  - source: Jet
    target: { travel: 0.4 } # seconds of the path; more gives a calmer flight
    mode: look-at
    bank: 40 # the steepest lean, in degrees
    bake: all
