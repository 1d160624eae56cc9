// Every source chooses among every target: quadratic for a tool that tries them all.

import { writeFileSync } from "node:fs";

import { assertAimedLosslessly } from "../checks/aim.js";
import { originOf } from "../checks/world.js";
import { gltfaim } from "../contenders.js";
import { inputFile, rulesFile } from "../files.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { position, rotation } from "../scenes/random.js";

const rule = `- source: "Prop_*"
  target: "Lamp_*"
  mode: look-at
  pick: nearest
`;

/** With one lamp to a square unit, the nearest is always closer than this. */
const cellSize = 4;
const neighbours = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dz) => [dx, dz]));
const cellOf = ({ x, z }, [dx, dz] = [0, 0]) =>
  `${Math.floor(x / cellSize) + dx} ${Math.floor(z / cellSize) + dz}`;

function nearestLamp(worlds) {
  const cells = new Map();
  for (const [name, world] of worlds) {
    if (!name.startsWith("Lamp_")) continue;
    const lamp = originOf(world);
    cells.set(cellOf(lamp), [...(cells.get(cellOf(lamp)) ?? []), lamp]);
  }
  return (prop) =>
    neighbours
      .flatMap((step) => cells.get(cellOf(prop, step)) ?? [])
      .reduce((a, b) => (prop.distanceToSquared(a) <= prop.distanceToSquared(b) ? a : b));
}

export const nearest = {
  size: 100_000,
  title: (size) => `Aim ${digits(size)} nodes, each at the nearest of ${digits(size)}`,
  generate(size) {
    const scene = new SceneBuilder();
    const place = () => position(Math.sqrt(size) / 2, 1);
    for (let i = 0; i < size; i++) {
      scene.addNode({ name: `Prop_${i}`, translation: place(), rotation: rotation() });
      scene.addNode({ name: `Lamp_${i}`, translation: place() });
    }
    scene.write(inputFile);
    writeFileSync(rulesFile, rule);
  },
  contenders: [gltfaim((size) => assertAimedLosslessly(size, { targeting: nearestLamp }))],
};
