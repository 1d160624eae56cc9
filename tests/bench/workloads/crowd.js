// Characters walk over hills and watch a camera: the cost of baking chains and limbs.

import { writeFileSync } from "node:fs";

import { Quaternion, Vector3 } from "three";

import { hiker } from "../../../samples/scenes/hiker.js";
import { missDeg } from "../checks/aim.js";
import { player } from "../checks/playback.js";
import { assertWithin, originOf, worst } from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { clearance, hills } from "../scenes/hills.js";
import { between } from "../scenes/random.js";

const rules = `defaults: { bake: Walk }
rules:
  - { source: { bone: [leftFoot, rightFoot] }, target: Terrain, mode: plant }
  - { source: { bone: head }, target: Camera, mode: look-at, chain: [0.2, 0.3, 0.5], world-up: none }
`;

const characterCount = 50;
const side = 200;
const camera = [100, 25, 260];
const legLength = 0.84;

/** Repeats a channel of the sample's walk. Each lap of a path starts where the last has ended. */
function repeated({ path, values }, keyCount) {
  const keysPerLap = values.length - 1;
  const lapOffset = (i) => (path === "translation" ? values[keysPerLap][i] - values[0][i] : 0);
  return Array.from({ length: keyCount }, (_, key) =>
    values[key % keysPerLap].map((value, i) => value + Math.floor(key / keysPerLap) * lapOffset(i)),
  ).flat();
}

function generate(seconds) {
  const scene = new SceneBuilder();
  scene.addNode({ name: "Terrain", mesh: scene.addMesh(hills(side)) });
  scene.addNode({ name: "Camera", translation: camera });
  const { nodes, clips } = hiker();
  const [walk] = clips;
  const keyCount = Math.round(seconds / walk.seconds[1]) + 1;
  const times = Float32Array.from({ length: keyCount }, (_, key) => key * walk.seconds[1]);
  const input = scene.addAccessor("SCALAR", times);
  const samplers = walk.channels.map((channel) => {
    const type = channel.path === "rotation" ? "VEC4" : "VEC3";
    return {
      input,
      output: scene.addAccessor(type, Float32Array.from(repeated(channel, keyCount))),
    };
  });

  const channels = [];
  for (let i = 0; i < characterCount; i++) {
    const indices = new Map();
    const copy = (bone, parent) => {
      const index = scene.addNode(
        { name: `${bone.name}_${i}`, translation: bone.translation },
        parent,
      );
      indices.set(bone, index);
      for (const child of bone.children ?? []) if (!child.mesh) copy(child, index);
    };
    const heading = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), between(-0.5, 0.5));
    const translation = [between(60, 140), 0, between(10, 60)];
    const place = scene.addNode({ name: `Prop_${i}`, translation, rotation: heading.toArray() });
    copy(
      nodes.find(({ name }) => name === "Hiker"),
      place,
    );
    scene.add("skins", { joints: [...indices.values()].slice(1) });
    walk.channels.forEach(({ node, path }, sampler) =>
      channels.push({ sampler, target: { node: indices.get(node), path } }),
    );
  }
  scene.add("animations", { name: "Walk", samplers, channels });
  scene.write(inputFile);
  writeFileSync(rulesFile, rules);
}

/** Plays two seconds from the middle of the clip, between the keys too. */
function checkWalking(seconds, { mostMissDeg, mostShare }) {
  const [flat, hilly] = [inputFile, outputFile].map((path) => player(path, "Walk"));
  let [gazeDeg, footShare] = [0, 0];
  for (let step = -239; step <= 239; step++) {
    const [before, after] = [flat, hilly].map((poseAt) => poseAt(seconds / 2 + step / 239));
    const offset = (name) => {
      const [old, now] = [before, after].map((pose) => originOf(pose.get(name)));
      return now.setY(clearance(now)).distanceTo(old) / legLength;
    };
    for (let i = 0; i < characterCount; i++) {
      gazeDeg = Math.max(gazeDeg, missDeg(after.get(`Head_${i}`), new Vector3(...camera)));
      footShare = Math.max(footShare, worst([`LeftFoot_${i}`, `RightFoot_${i}`], offset));
    }
  }
  assertWithin(mostMissDeg, gazeDeg, "the gaze in degrees");
  assertWithin(mostShare, footShare, "the place of a foot");
  return { "Worst gaze, in degrees": gazeDeg, "Worst foot, in % of the leg": 100 * footShare };
}

export const crowd = {
  size: 60,
  maxSize: 120,
  title: (size) =>
    `Bake a gaze and planted feet for ${characterCount} characters, for ${digits(size)} s`,
  generate,
  contenders: [
    gltfaim((size) => checkWalking(size, { mostMissDeg: 0.1, mostShare: 0.01 })),
    script("walk.js", (size) => checkWalking(size, { mostMissDeg: 1, mostShare: 0.1 })),
  ],
  floors: [timesAsFast(3, "script"), memoryWithin(0.5, "script")],
};
