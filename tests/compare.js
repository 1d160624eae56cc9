// Compares what two builds of gltfaim write, byte for byte, to show that a change in the code has
// changed no result:
//
//   node tests/compare.js OLD_PROGRAM NEW_PROGRAM [FILTER]
//
// It runs the recipes, the reference cases, and several rules of each released mode on each scene of
// the corpus. It prints the cases that differ, and then fails.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { ROOT } from "./clients/support/files.js";

const SHARED = resolve(process.env.GLTFAIM_SHARED ?? join(ROOT, "../shared"));
const [before, after, filter = ""] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "gltfaim-compare-"));

const POINT = "target: {point: [3, 2, 5]}";
const SOME = "source: {index: [0, 1, 2]}";
const LAST = (count) => `{index: ${count - 1}}`;
const CORPUS_RULES = {
  "look-at": () => `- {source: {kind: mesh}, ${POINT}, mode: look-at, bake: none, pivot: center}`,
  baked: () => `- {${SOME}, ${POINT}, mode: look-at, bake: all, hinge: up}`,
  follow: (count) =>
    `- {source: {index: 0}, target: ${LAST(count)}, mode: look-at, at: top, bake: all}`,
  seat: (count) =>
    `- {source: ${LAST(count)}, target: {index: 0}, mode: align-normal, contact: true, bake: none}`,
  turn: (count) => `- {source: ${LAST(count)}, ${POINT}, mode: turn-toward, speed: 90, limit: 100}`,
  stacked: (count) =>
    `- {source: ${LAST(count)}, target: {direction: [1, 3, 0]}, mode: align-normal, bake: all}\n` +
    `- {source: ${LAST(count)}, ${POINT}, mode: turn-toward, speed: 60, hinge: +y, bake: all}`,
};

function* recipes() {
  const table = readFileSync(join(ROOT, "rules/README.md"), "utf8");
  for (const [, recipe, sample] of table.matchAll(/^\| \[`(.+?)`\]\S+ \| `(.+?\.gl\w+)`/gm)) {
    yield [recipe, join(ROOT, "samples", sample), join(ROOT, "rules", recipe)];
  }
}

function* references() {
  for (const name of readdirSync(join(SHARED, "reference"))) {
    const folder = join(SHARED, "reference", name);
    yield [name, join(folder, "scene.glb"), join(folder, "rules.yaml")];
  }
}

function* corpus() {
  const rows = readFileSync(join(SHARED, "corpus/INDEX.tsv"), "utf8").trim().split("\n").slice(1);
  for (const name of rows.map((row) => row.split("\t")[0])) {
    const scene = join(SHARED, "corpus", name);
    const listing = spawnSync(before, ["list", scene, "--json"], {
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    const count = listing.stdout.match(/"index"/g)?.length ?? 1;
    for (const [kind, rules] of Object.entries(CORPUS_RULES)) {
      const path = join(scratch, "rules.yaml");
      writeFileSync(
        path,
        `defaults: {on-miss: skip, expect: any, instances: false}\nrules:\n${rules(count)}\n`,
      );
      yield [`${name} ${kind}`, scene, path];
    }
  }
}

/** Returns the exit code, the scene and the report, by name. */
function outputs(program, scene, rules) {
  const folder = join(scratch, "out");
  rmSync(folder, { recursive: true, force: true });
  const files = ["-o", join(folder, "scene.glb"), "--report", join(folder, "report.json")];
  const { status } = spawnSync(program, ["apply", scene, "-r", rules, ...files]);
  const written = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name, readFileSync(join(folder, name), "latin1")]);
  return { status, ...Object.fromEntries(written) };
}

let cases = 0;
let differing = 0;
for (const source of [recipes, references, corpus]) {
  for (const [name, scene, rules] of source()) {
    if (!name.includes(filter)) continue;
    const [old, now] = [before, after].map((program) => outputs(program, scene, rules));
    const changed = Object.keys({ ...old, ...now }).filter((key) => old[key] !== now[key]);
    if (changed.length > 0) console.log(`${name}: ${changed.join(", ")}`);
    cases += 1;
    differing += Math.sign(changed.length);
  }
}
rmSync(scratch, { recursive: true });
console.log(`${differing} of ${cases} cases differ.`);
process.exitCode = Math.sign(differing);
