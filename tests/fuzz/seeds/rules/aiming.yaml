version: 1
rules:
  - &aim
    name: Aim
    source: Camera
    target: {point: [1, 2, 3]}
    mode: lookAt
    forward: -z
    up: [0, 1, 1]
    world_up: {node: Hip, axis: y}
    eye: {node: "${name}_Lens"}
    limit: {yaw: [-90, 90], pitch: [0, 45]}
    rest: [0, 0, 0, 1]
    roll: 5
  - <<: [*aim]
    target: Statue
    at: top
    offset: [0, 1, 0]
    pick: nearest
    bake: [Walk, "#1"]
    max-error: 0.5
  - {source: a, target: az, mode: turn-toward, speed: 90, hinge: x, limit: [0, 9], dead-zone: 1,
     settle: no, duration: 2, clip: Turn, files: "*.glb", expect: any, on-miss: skip}
