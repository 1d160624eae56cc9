# yaml-language-server: $schema=schema.json
#
# Keep both hands on a tool. For samples/hiker.glb.

defaults:
  mode: reach
  end: target # each hand also takes the axes of its grip
  bake: all

rules:
  - source: { bone: leftHand }
    target: Grip_Left

  - source: { bone: rightHand }
    target: Grip_Right
