#
# Swing round at a motor's pace until the turret catches the drone. For samples/turret.glb.

defaults:
  target: Drone
  bake: Patrol

rules:
  - source: Turret
    mode: turn-toward
    speed: 90 # degrees per second; the drone circles at 45
    dead-zone: 2 # do not start for less than this

  - source: Barrel
    mode: look-at
    hinge: +x
    eye: { node: Muzzle }
