#
# Aim a two-part turret at the drone's rest position. For samples/turret.glb.

defaults:
  mode: look-at
  target: Drone
  bake: none # leave the clip as it is

rules:
  - source: Turret
    hinge: +y

  - source: Barrel
    hinge: +x
    eye: { node: Muzzle } # the bore runs above the axle
    rest: identity # measure the limit from level
    limit: [-60, 10] # a negative turn about +x raises the barrel
