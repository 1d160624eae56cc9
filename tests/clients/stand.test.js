// `mode: stand` on other people's models. The counts that it prints are those of docs/models.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { Box3, Vector3 } from "three";

import { CORPUS, corpusTest, scenesIn, scratchFolder } from "./support/files.js";
import { assertAtMost } from "./support/measure.js";
import { applyRule, flagsFor, gltfaim } from "./support/program.js";
import { runTrials, sixSides, tenTilts } from "./support/trials.js";
import { assertNoNewProblems } from "./support/validator.js";
import { Viewer } from "./support/viewer.js";

const [MODELS, RIGS] = ["models", "rigs"].map((name) => join(CORPUS, "..", name));
const pathsIn = (folder) => scenesIn(folder).map((scene) => join(folder, scene));

/** This list is model-labelled, from the names of the files. */
const hangsOnWall = (path) =>
  /^(banner|pictureframe_(large|medium|small)|shelf_|torch_mounted)/.test(basename(path));

function assertShares(t, outcomes, leastRight, mostWrong) {
  const { right, warned, wrong } = outcomes;
  const total = right.length + warned.length + wrong.length;
  t.diagnostic(`${right.length} right, ${warned.length} warned, ${wrong.length} wrong of ${total}`);
  assertAtMost(leastRight * total, right.length, "the least that must be right");
  assertAtMost(wrong.length, mostWrong * total, `wrong with no warning (${[...new Set(wrong)]})`);
}

corpusTest("`level` brings tilted models back", (t) => {
  const outcomes = runTrials(pathsIn(MODELS), tenTilts, { level: true }, scratchFolder(t));
  assertShares(t, outcomes, 0.7, 0.03);
});

corpusTest("`up: auto` stands models up from each of their six sides", (t) => {
  const standing = pathsIn(MODELS).filter((path) => !hangsOnWall(path));
  assertShares(t, runTrials(standing, sixSides, { up: "auto" }, scratchFolder(t)), 0.6, 0.06);
});

corpusTest("the corpus stands validly, and a second run changes no byte", async (t) => {
  const rule = { mode: "stand", up: "+z", level: true, square: true, "on-miss": "skip" };
  const [once, twice] = [scratchFolder(t), scratchFolder(t)];
  gltfaim("apply", CORPUS, ...flagsFor(rule), "--out-dir", once);
  gltfaim("apply", once, ...flagsFor(rule), "--out-dir", twice);
  for (const scene of scenesIn(CORPUS)) {
    await t.test(scene, async () => {
      await assertNoNewProblems(join(CORPUS, scene), join(once, scene));
      assert.ok(readFileSync(join(twice, scene)).equals(readFileSync(join(once, scene))));
    });
  }
});

corpusTest("a skinned character turns as one, at rest and in its clips", async (t) => {
  const boxOf = (viewer) => new Box3().setFromObject(viewer.scene, true);
  for (const input of pathsIn(RIGS).filter((path) => !path.endsWith(".vrm"))) {
    await t.test(basename(input), async (each) => {
      const output = join(scratchFolder(each), "out.glb");
      applyRule({ mode: "stand", up: "+z", forward: "-y" }, input, output);
      await assertNoNewProblems(input, output);

      const [before, after] = [await Viewer.open(input), await Viewer.open(output)];
      const rest = boxOf(before);
      const assertTurned = (when) => {
        const { min, max } = boxOf(before);
        const wanted = new Box3(
          new Vector3(min.x, min.z, -max.y),
          new Vector3(max.x, max.z, -min.y),
        );
        wanted.translate(new Vector3(0, -rest.min.z, 0));
        const found = boxOf(after);
        const miss = found.min.distanceTo(wanted.min) + found.max.distanceTo(wanted.max);
        assertAtMost(miss, 1e-4 * rest.min.distanceTo(rest.max), when);
      };
      assertTurned("at rest");
      if (before.clips.length === 0) return;
      for (const viewer of [before, after]) viewer.play(viewer.clips.at(-1)).next();
      assertTurned("in a clip");
    });
  }
});
