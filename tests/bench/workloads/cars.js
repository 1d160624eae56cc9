// Cars that have only a path drive over hills: the cost of baking rules on top of each other.

import { writeFileSync } from "node:fs";

import { Vector3 } from "three";

import { player } from "../checks/playback.js";
import { assertWithin, axisOf, originOf, worst } from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { goal, memoryWithin, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { clearance, hills } from "../scenes/hills.js";
import { between } from "../scenes/random.js";
import { wheel } from "../scenes/solids.js";

const rules = `defaults: { bake: all }
rules:
  - { source: "Prop_*", target: { travel: 0.3 }, mode: look-at, hinge: up, reverse: true }
  - { source: "Prop_*", target: Terrain, mode: align-normal, normal: +y, feet: { node: "Wheel_*" } }
  - { source: "Wheel_F*", target: { travel: 0.3 }, mode: look-at, hinge: +y, reverse: true }
  - { source: "Wheel_*", mode: wheel, hinge: +x }
`;

const carCount = 100;
const side = 200;
const radius = 0.35;
const pathHz = 30;
const hubs = {
  FL: [0.8, radius, 2.5],
  FR: [-0.8, radius, 2.5],
  RL: [0.8, radius, 0],
  RR: [-0.8, radius, 0],
};

/** A winding loop, driven at 4 to 12 units a second. */
function route() {
  const [x, z, size] = [between(70, 130), between(70, 130), between(25, 45)];
  const [start, rate] = [between(0, 2 * Math.PI), between(5, 9) / size];
  return (time) => {
    const angle = start + rate * time;
    const reach = size * (1 + 0.15 * Math.sin(3 * angle));
    return [x + reach * Math.cos(angle), 20, z + reach * Math.sin(angle)];
  };
}

function generate(seconds) {
  const scene = new SceneBuilder();
  scene.addNode({ name: "Terrain", mesh: scene.addMesh(hills(side)) });
  const mesh = scene.addMesh(wheel(radius));
  const times = Array.from({ length: pathHz * seconds + 1 }, (_, key) => key / pathHz);
  const input = scene.addAccessor("SCALAR", Float32Array.from(times));
  const clip = { name: "Drive", samplers: [], channels: [] };
  for (let i = 0; i < carCount; i++) {
    const path = route();
    const node = scene.addNode({ name: `Prop_${i}`, translation: path(0) });
    for (const [place, translation] of Object.entries(hubs)) {
      scene.addNode({ name: `Wheel_${place}_${i}`, translation, mesh }, node);
    }
    const output = scene.addAccessor("VEC3", Float32Array.from(times.flatMap(path)));
    clip.samplers.push({ input, output });
    clip.channels.push({ sampler: i, target: { node, path: "translation" } });
  }
  scene.add("animations", clip);
  scene.write(inputFile);
  writeFileSync(rulesFile, rules);
}

/** Returns how far a wheel's bottom slides along its track, as a share of the way that it rolls. */
function slide(poses, car, name) {
  let [slid, rolled] = [0, 0];
  for (let i = 1; i < poses.length; i++) {
    const [from, to] = [poses[i - 1].get(name), poses[i].get(name)];
    const up = axisOf(poses[i - 1].get(car), "y")
      .add(axisOf(poses[i].get(car), "y"))
      .normalize();
    const ahead = axisOf(from, "x").add(axisOf(to, "x")).cross(up).normalize();
    // This is the point of the rim that is at the bottom halfway through the step.
    const spokeIn = (world) => up.clone().transformDirection(world.clone().invert());
    const rim = spokeIn(from).add(spokeIn(to)).setLength(-radius);
    slid += Math.abs(rim.clone().applyMatrix4(to).sub(rim.applyMatrix4(from)).dot(ahead));
    rolled += Math.abs(originOf(to).sub(originOf(from)).dot(ahead));
  }
  return slid / rolled;
}

/** Plays two seconds from the middle of the clip, between the keys too. */
function checkDriving(seconds, { mostOffset, mostSlide }) {
  const poseAt = player(outputFile, "Drive");
  const poses = Array.from({ length: 479 }, (_, i) => poseAt(seconds / 2 + (i - 239) / 239));
  const cars = Array.from({ length: carCount }, (_, i) => i);
  const meanHeight = (world) =>
    Object.values(hubs)
      .map((hub) => clearance(new Vector3(...hub).setY(0).applyMatrix4(world)))
      .reduce((a, b) => a + b) / 4;
  const offset = worst(cars, (i) =>
    worst(poses, (pose) => Math.abs(meanHeight(pose.get(`Prop_${i}`)))),
  );
  const slid = worst(cars, (i) =>
    worst(Object.keys(hubs), (place) => slide(poses, `Prop_${i}`, `Wheel_${place}_${i}`)),
  );
  assertWithin(mostOffset, offset, "the mean height of a car's wheels");
  assertWithin(mostSlide, slid, "a wheel's slide");
  return {
    "Worst mean height of the wheels, in mm": 1000 * offset,
    "Worst slide, in %": 100 * slid,
  };
}

export const cars = {
  size: 60,
  title: (size) =>
    `Drive ${carCount} cars over ${digits(2 * side ** 2)} triangles for ${digits(size)} s`,
  generate,
  contenders: [
    gltfaim((size) => checkDriving(size, { mostOffset: 0.004, mostSlide: 0.01 })),
    script("drive.js", (size) => checkDriving(size, { mostOffset: 0.2, mostSlide: 0.1 })),
  ],
  floors: [timesAsFast(1, "script"), goal(timesAsFast(3, "script")), memoryWithin(0.5, "script")],
};
