#
# Keep the muzzle on the drone, at rest and through every clip. For samples/turret.glb.

defaults:
  mode: look-at
  target: Drone
  bake: all
  max-error: 0.1 # degrees, between keys too

rules:
  - source: Turret
    hinge: +y

  - source: Barrel
    hinge: +x
    eye: { node: Muzzle }
