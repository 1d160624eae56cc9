# yaml-language-server: $schema=schema.json
#
# Drive a car that has only a path. For samples/drive.glb.
# The car's origin belongs under its rear axle, or the rear wheels skid in curves.

defaults:
  bake: all

rules:
  - name: face the way of travel
    source: Car
    target: { travel: 0.3 }
    mode: look-at
    hinge: up
    reverse: true

  - name: follow the hills
    source: Car
    target: Terrain
    mode: align-normal
    normal: +y
    feet: { node: "Wheel_*" }

  - name: steer
    source: "Wheel_F*"
    target: { travel: 0.3 }
    mode: look-at
    hinge: +y
    reverse: true

  - name: roll
    source: "Wheel_*"
    mode: wheel
    hinge: +x
