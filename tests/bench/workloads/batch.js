// A folder of small scenes in one command: the cost of each file.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { assertAimedLosslessly } from "../checks/aim.js";
import { gltfaim } from "../contenders.js";
import { outputFolder, rulesFile } from "../files.js";
import { goal, timeWithin } from "../floors.js";
import { digits } from "../report.js";
import { faceStatue, town } from "../scenes/town.js";
import { small } from "./small.js";

const inputFolder = "scenes";
const scenesPerFolder = 100;

function forEachScene(count, visit) {
  for (let i = 0; i < count; i++) {
    const path = `level_${Math.floor(i / scenesPerFolder)}/scene_${i}.glb`;
    visit({ input: `${inputFolder}/${path}`, output: `${outputFolder}/${path}` });
  }
}

const assertCopied = ({ input, output }) =>
  assert.ok(readFileSync(output).equals(readFileSync(input)), `${output} differs`);

export const batch = {
  size: 2000,
  title: (size) => `Aim ${digits(size)} small scenes in one command`,
  generate(size) {
    forEachScene(size, ({ input }) => {
      mkdirSync(dirname(input), { recursive: true });
      town(small.size).write(input);
    });
    writeFileSync(rulesFile, faceStatue());
  },
  contenders: [
    gltfaim(
      (size) => forEachScene(size, (files) => assertAimedLosslessly(small.size, files)),
      [inputFolder, "-r", rulesFile, "--out-dir", outputFolder],
    ),
    {
      name: "cp -r",
      command: ["cp", "-r", `${inputFolder}/.`, outputFolder],
      peer: true,
      check: (size) => forEachScene(size, assertCopied),
    },
  ],
  floors: [timeWithin(2.6, "cp -r"), goal(timeWithin(1.5, "cp -r"))],
};
