# yaml-language-server: $schema=schema.json
#
# Make a character watch the camera. For samples/hiker.glb, and for any other rig.

rules:
  - source: { bone: head }
    target: Camera
    mode: look-at
    chain: [0.2, 0.3, 0.5] # the chest and the neck share the turn
    world-up: none
    limit: { yaw: [-80, 80], pitch: [-45, 45], roll: [-20, 20], from: bind }
    ease: 0.5
    bake: { not: "Death*" }
    into: "${clip}_Look"
