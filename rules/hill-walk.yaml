# yaml-language-server: $schema=schema.json
#
# Put a walk that was made on flat ground onto a hill. For samples/hiker.glb.

rules:
  - source: { bone: [leftFoot, rightFoot] }
    target: Hill
    mode: plant
    bake: Walk
    into: Walk_Hill # a second run on the same clip would add the hill again
