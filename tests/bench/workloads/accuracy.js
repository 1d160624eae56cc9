// Awkward but valid input: how well each tool aims there, and what it leaves of the rest.

import { writeFileSync } from "node:fs";

import { assertAimedLosslessly, missDeg } from "../checks/aim.js";
import { Glb } from "../checks/glb.js";
import { sameBinary, sameTextExcept } from "../checks/lossless.js";
import {
  assertWithin,
  exactDeg,
  numbered,
  originOf,
  worldMatrices,
  worst,
} from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { digits } from "../report.js";
import { between, uniformScale } from "../scenes/random.js";
import { faceStatue, propsPerBlock, town } from "../scenes/town.js";

/** The town's blocks take these scales in turn. */
const parentScales = {
  "evenly scaled": uniformScale,
  stretched: () => [0, 1, 2].map(() => between(0.5, 2)),
  mirrored: () => [-1, 1, 1],
};
const parentKinds = Object.keys(parentScales);
const kindOfBlock = (block) => parentKinds[block % parentKinds.length];

const bigInteger = "9007199254740993"; // 2^53 + 1, which no double holds
const extension = "EXAMPLE_spawn_point";

function generate(size) {
  const scene = town(size, { blockScale: (block) => parentScales[kindOfBlock(block)]() });
  Object.assign(scene.json.nodes[0], {
    extras: { id: bigInteger },
    extensions: { [extension]: { node: 1 } },
  });
  scene.json.extensionsUsed = [extension];
  scene.add("materials", { name: "UnusedMaterial" });
  scene.add("samplers", { name: "UnusedSampler" });
  scene.write(inputFile, (json) => JSON.stringify(json).replace(`"${bigInteger}"`, bigInteger));
  writeFileSync(rulesFile, faceStatue());
}

function survey(size) {
  const [before, after] = [new Glb(inputFile), new Glb(outputFile)];
  const worlds = worldMatrices(after.json);
  const statue = originOf(worlds.get("Statue"));
  const props = numbered(worlds, "Prop", size);
  const worstMissDeg = (kind) =>
    worst(
      props.filter((_, i) => kindOfBlock(Math.floor(i / propsPerBlock)) === kind),
      (world) => missDeg(world, statue),
    );
  // Every tool must get the plain case right, or the comparison would mean nothing.
  assertWithin(exactDeg, worstMissDeg("evenly scaled"), "the aim in degrees");

  const misses = parentKinds.map((kind) => [
    `Worst miss in degrees, ${kind} parent`,
    worstMissDeg(kind),
  ]);
  return {
    ...Object.fromEntries(misses),
    "Keeps a 64-bit integer in extras": after.text.includes(`"id":${bigInteger}`),
    "Keeps an unknown extension": after.text.includes(`"${extension}":{"node":1}`),
    "Keeps an unused material": after.text.includes("UnusedMaterial"),
    "Keeps an unused sampler": after.text.includes("UnusedSampler"),
    "Keeps the rest of the JSON byte for byte": sameTextExcept(["rotation"], before, after),
    "Keeps the binary data byte for byte": sameBinary(before, after),
  };
}

export const accuracy = {
  size: 3000,
  fixedSize: true,
  title: (size) => `Accuracy and data loss on ${digits(size)} awkward nodes`,
  generate,
  contenders: [
    gltfaim((size) => {
      assertAimedLosslessly(size);
      return survey(size);
    }),
    script("aim.js", survey),
  ],
};
