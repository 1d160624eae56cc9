defaults: {mode: align-normal, source: Lamp, target: Statue}
rules:
  - {feet: auto, max-gap: 0.05, twist: {axis: +z, toward: {node: Root}}}
  - {feet: [[0, 0, 1], [1, 0, 0], [0, 0, -1]], max-tilt: 10}
  - {source: Root, feet: {node: "Lamp*"}}
  - {normal: {plane: -z}, target-normal: {plane: +y}, pivot: face, contact: center}
  - {mode: look-at, at: nearest}
  - {mode: look-at, source: {kind: point}, target: {azimuth: 30, elevation: 40}}
  - {mode: look-at, source: {has: aim}, target: {point: "${extras.aim}"}}
  - {mode: look-at, target: "Lamp*", pick: joined, at: top, bake: all}
