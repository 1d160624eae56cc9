// Turns upright models over or tilts them, and counts how often a rule brings them back.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { MathUtils, Quaternion } from "three";

import { readSceneJson, withJson } from "./files.js";
import { degreesBetween, X, Y, Z } from "./measure.js";
import { applyRule, flagsFor, gltfaim } from "./program.js";

const RIGHT_DEGREES = 1;

const about = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(axis, MathUtils.degToRad(degrees));

export const sixSides = () => [
  ...[0, 90, 180, 270].map((degrees) => about(X, degrees)),
  ...[90, 270].map((degrees) => about(Z, degrees)),
];

/** Each call gives other tilts of up to 25°, and each run the same. */
export const tenTilts = () =>
  Array.from({ length: 10 }, () => {
    const axis = X.clone().applyQuaternion(about(Y, 360 * MathUtils.seededRandom()));
    return about(axis, 25 * MathUtils.seededRandom());
  });

/** Returns a function that gives the model as a GLB, turned about its origin. */
function turner(model, scratch) {
  const changeNothing = { mode: "stand", floor: "none", "on-miss": "skip" };
  const packed = applyRule(changeNothing, model, join(scratch, "packed.glb"));
  const [glb, json] = [readFileSync(packed), readSceneJson(packed)];
  const children = json.scenes[json.scene ?? 0].nodes;
  return (rotation) =>
    withJson(glb, {
      ...json,
      scene: 0,
      scenes: [{ nodes: [json.nodes.length] }],
      nodes: [...json.nodes, { children, rotation: rotation.toArray() }],
    });
}

function outcomeOf({ output, diagnostics }, turn) {
  if (diagnostics.some(({ severity }) => severity !== "note")) return "warned";
  const root = readSceneJson(output).nodes.find(({ name }) => name === "gltfaim_root");
  const back = new Quaternion().fromArray(root?.rotation ?? [0, 0, 0, 1]);
  const up = Y.clone().applyQuaternion(turn).applyQuaternion(back);
  return degreesBetween(up, Y) <= RIGHT_DEGREES ? "right" : "wrong";
}

/** Returns the model of each trial, under "right", "warned" or "wrong". */
export function runTrials(models, rotations, keys, scratch) {
  const [turned, stood, report] = ["in", "out", "report.json"].map((name) => join(scratch, name));
  mkdirSync(turned);
  const trials = new Map();
  for (const model of models) {
    const turn = turner(model, scratch);
    for (const rotation of rotations()) {
      const input = join(turned, `${trials.size}.glb`);
      writeFileSync(input, turn(rotation));
      trials.set(input, { model, rotation });
    }
  }

  const rule = flagsFor({ mode: "stand", "on-miss": "skip", ...keys });
  gltfaim("apply", turned, ...rule, "--quiet", "--out-dir", stood, "--report", report);
  const outcomes = { right: [], warned: [], wrong: [] };
  for (const file of JSON.parse(readFileSync(report, "utf8")).files) {
    const { model, rotation } = trials.get(file.input);
    outcomes[outcomeOf(file, rotation)].push(model);
  }
  return outcomes;
}
