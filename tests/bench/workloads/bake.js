// A ring of props follows a drone that sweeps past them: the cost and the quality of baked keys.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { LinearInterpolant, QuaternionLinearInterpolant, Vector3 } from "three";

import { aimErrorDeg } from "../checks/aim.js";
import { Glb } from "../checks/glb.js";
import { assertWithin, localMatrix, worst } from "../checks/world.js";
import { gltfaim, script } from "../contenders.js";
import { inputFile, outputFile, rulesFile } from "../files.js";
import { goal, smallerFact, timesAsFast } from "../floors.js";
import { digits } from "../report.js";
import { SceneBuilder } from "../scenes/builder.js";
import { between, rotation } from "../scenes/random.js";

const rule = `- source: "Prop_*"
  target: Drone
  mode: look-at
  bake: Flight
`;

const propCount = 200;
const defaultMaxErrorDeg = 0.1;
const worstError = "Worst error in degrees";

/** The drone is keyed at the script's own rate, so the script steps over no corner of its path. */
const flightHz = 30;
const playbackHz = 240;

const timesAt = (hertz, seconds) =>
  Array.from({ length: hertz * seconds + 1 }, (_, i) => i / hertz);

/** Loops of up to 20 units a second, which pass as close as 2 units to the ring. */
function droneAt(time) {
  const radius = 19 + 9 * Math.sin(0.9 * time);
  return [
    radius * Math.cos(0.7 * time),
    3 + 2 * Math.sin(1.3 * time),
    radius * Math.sin(0.7 * time),
  ];
}

function generate(seconds) {
  const scene = new SceneBuilder();
  const drone = scene.addNode({ name: "Drone", translation: droneAt(0) });
  for (let i = 0; i < propCount; i++) {
    const [radius, angle] = [between(30, 40), between(0, 2 * Math.PI)];
    const translation = [radius * Math.cos(angle), 0, radius * Math.sin(angle)];
    scene.addNode({ name: `Prop_${i}`, translation, rotation: rotation() });
  }
  const times = timesAt(flightHz, seconds);
  const input = scene.addAccessor("SCALAR", Float32Array.from(times));
  const output = scene.addAccessor("VEC3", Float32Array.from(times.flatMap(droneAt)));
  scene.add("animations", {
    name: "Flight",
    samplers: [{ input, output }],
    channels: [{ sampler: 0, target: { node: drone, path: "translation" } }],
  });
  scene.write(inputFile);
  writeFileSync(rulesFile, rule);
}

/** The first clip's channels for one property, each with three.js's player for its keys. */
function tracks(path, property, Interpolant) {
  const glb = new Glb(path);
  const [{ channels, samplers }] = glb.json.animations;
  return channels
    .filter(({ target }) => target.path === property)
    .map(({ sampler, target }) => {
      const { input, output, interpolation = "LINEAR" } = samplers[sampler];
      assert.equal(interpolation, "LINEAR");
      const [times, values] = [glb.floats(input), glb.floats(output)];
      const player = new Interpolant(times, values, values.length / times.length);
      return { node: glb.json.nodes[target.node], keyCount: times.length, player };
    });
}

/** Plays the output. It must be within the bound at `boundHz`; the error between is reported. */
function checkTracking(seconds, boundHz) {
  const [flight] = tracks(inputFile, "translation", LinearInterpolant);
  const turns = tracks(outputFile, "rotation", QuaternionLinearInterpolant);
  assert.ok(new Set(turns.map(({ node }) => node)).size === propCount, "a prop has no channel");

  const errorDegAt = (time) => {
    const drone = new Vector3().fromArray(flight.player.evaluate(time));
    return worst(turns, ({ node, player }) =>
      aimErrorDeg(localMatrix({ ...node, rotation: Array.from(player.evaluate(time)) }), drone),
    );
  };
  const errorsDeg = timesAt(playbackHz, seconds).map(errorDegAt);
  const bounded = errorsDeg.filter((_, i) => i % (playbackHz / boundHz) === 0);
  assertWithin(defaultMaxErrorDeg, worst(bounded), "the aim in degrees");
  return {
    Keys: turns.reduce((sum, { keyCount }) => sum + keyCount, 0),
    [worstError]: worst(errorsDeg),
  };
}

export const bake = {
  size: 60,
  title: (size) => `Bake ${propCount} nodes tracking through a ${digits(size)} s clip`,
  generate,
  contenders: [
    gltfaim((size) => checkTracking(size, playbackHz)),
    script("track.js", (size) => checkTracking(size, flightHz)),
  ],
  floors: [
    timesAsFast(6, "script"),
    goal(timesAsFast(10, "script")),
    smallerFact(worstError, "script"),
  ],
};
