// Runs the command lines and the recipes of each earlier release, which tests/releases keeps with
// the results that the release gave. To record those of a release, run this with its program:
//
//   GLTFAIM=PROGRAM GLTFAIM_RECORD=0.1 node tests/clients/releases.test.js

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Quaternion } from "three";

import { ROOT, SAMPLES, scratchFolder } from "./support/files.js";
import { assertAtMost, degreesBetweenRotations } from "./support/measure.js";
import { PROGRAM } from "./support/program.js";
import { Viewer } from "./support/viewer.js";

const RELEASES = join(ROOT, "tests/releases");
const MOMENTS_PER_CLIP = 8;
/** Each release's keys are within the default `max-error` of the same motion. */
const PLAYBACK_DEGREES = 2 * 0.1;

const linesOf = (path) => readFileSync(path, "utf8").trim().split("\n");

/** The rotation of each named node, as three.js plays each clip. */
async function playedRotations(path, names) {
  const viewer = await Viewer.open(path);
  return viewer.clips.flatMap((clip) => {
    const moments = Array.from(viewer.play(clip), () =>
      names.map((name) => viewer.node(name).quaternion.toArray()),
    );
    const step = Math.ceil(moments.length / MOMENTS_PER_CLIP);
    return moments.filter((_, i) => i % step === 0).flat();
  });
}

async function resultOf(command, release, folder) {
  cpSync(SAMPLES, folder, { recursive: true });
  cpSync(join(RELEASES, release, "rules"), folder, { recursive: true });
  const files = () => readdirSync(folder, { recursive: true });
  const before = new Set(files());
  const { status } = spawnSync(PROGRAM, command.split(" "), { cwd: folder });
  const result = { status, written: files().filter((file) => !before.has(file)) };
  result.written.sort();

  const [report, scene] = ["report.json", "out.glb"].map((name) => join(folder, name));
  if (existsSync(report)) result.report = JSON.parse(readFileSync(report));
  if (existsSync(scene) && command.includes("turret")) {
    const names = result.report.files[0].nodes.map(({ name }) => name);
    result.played = await playedRotations(scene, names);
  }
  return result;
}

/** An object may have gained fields, but each that it had must have kept its value. */
function assertKept(now, then, where, tolerance = 1e-5) {
  if (typeof then === "number") return assertAtMost(Math.abs(now - then), tolerance, where);
  if (typeof then !== "object" || then === null) return assert.equal(now, then, where);
  if (Array.isArray(then)) assert.equal(now?.length, then.length, where);
  for (const [key, value] of Object.entries(then)) {
    // The figures of a baked node are read at the moments that were sampled.
    assertKept(
      now?.[key],
      value,
      `${where}/${key}`,
      "worst" in then ? PLAYBACK_DEGREES : tolerance,
    );
  }
}

const commandsOf = (release) => linesOf(join(RELEASES, release, "commands.txt"));
const resultsPath = (release) => join(RELEASES, release, "results.jsonl");

function record(release) {
  test(`record ${release}`, async (t) => {
    const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
    let text = "";
    for (const command of commandsOf(release)) {
      text += `${JSON.stringify(await resultOf(command, release, scratchFolder(t)), rounded)}\n`;
    }
    writeFileSync(resultsPath(release), text);
  });
}

function compare(release) {
  const results = linesOf(resultsPath(release)).map((line) => JSON.parse(line));
  for (const [i, command] of commandsOf(release).entries()) {
    test(`${release}: gltfaim ${command}`, async (t) => {
      const { played = [], ...then } = results[i];
      const now = await resultOf(command, release, scratchFolder(t));
      assertKept(now, then, "result");
      for (const [k, rotation] of played.entries()) {
        const [a, b] = [rotation, now.played[k]].map((q) => new Quaternion(...q));
        assertAtMost(degreesBetweenRotations(a, b), PLAYBACK_DEGREES, `played rotation ${k}`);
      }
    });
  }
}

if (process.env.GLTFAIM_RECORD) record(process.env.GLTFAIM_RECORD);
else readdirSync(RELEASES).forEach(compare);
