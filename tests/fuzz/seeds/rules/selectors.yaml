defaults: {mode: look-at}
rules:
  - {source: "Spot_*", target: "Painting_${1}"}
  - {source: "/Root/**/Lamp?*", target: [Statue, "a/*", {index: [1, 2]}]}
  - {source: {regex: '^Lamp(_\d+)'}, target: {regex: "^${name}$"}}
  - {source: {extras: {role: prop, id: 7}}, target: "${extras.aim}"}
  - {source: {extras: {rig: {side: "*"}}}, target: {path: "Left/${extras.rig.side}"}}
  - {source: {kind: [camera, spot, joint, empty], under: Root, not: Left}, target: {name: Lamp}}
  - {source: [{scene: Day}, {scene: 1}, 007], target: Statu}
