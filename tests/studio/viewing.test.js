// What the view and the outline show, judged by screenshots.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { scratchFolder } from "../clients/support/files.js";
import {
  assertAtMost,
  degreesBetween,
  directionOf,
  EXACT_DEGREES,
  X,
  Z,
} from "../clients/support/measure.js";
import { Viewer } from "../clients/support/viewer.js";
import { eventually, Studio } from "./support/page.js";
import { AIM, LAMP, save, STATUE, TIP, yard } from "./support/scenes.js";
import { runLine, startStudio } from "./support/server.js";

const ON_TARGET = [74, 222, 128];
const OFF_TARGET = [255, 107, 107];

async function start(t, scene, rules = "") {
  const folder = scratchFolder(t);
  await save(scene, folder, "yard.glb");
  writeFileSync(join(folder, "rules.yaml"), rules);
  const { address } = await startStudio(t, ["yard.glb", "-r", "rules.yaml"], folder);
  return { studio: await Studio.open(t, address), folder };
}

test("click the lamp, click the statue, see it turn, and leave with the same bytes", async (t) => {
  const { studio, folder } = await start(t, yard());
  const lamp = await studio.shows(LAMP);
  await studio.shows(TIP, ({ x }) => x < lamp.x);
  await studio.clickOn(LAMP);
  await studio.button("Look at…").click();
  await studio.assertAccessible();
  await studio.clickOn(STATUE);
  await studio.shows(TIP, ({ x }) => x > lamp.x);
  await studio.shows(ON_TARGET, ({ x }) => x > lamp.x);

  await studio.button("Before").click();
  await studio.shows(TIP, ({ x }) => x < lamp.x);
  await studio.shows(OFF_TARGET);
  assert.equal((await studio.find(ON_TARGET)).count, 0);

  const scene = await studio.download("Download scene", scratchFolder(t));
  const fixed = (await Viewer.open(scene.path)).node("Lamp");
  assertAtMost(degreesBetween(directionOf(fixed, Z), X), EXACT_DEGREES, "the miss");
  await studio.download("Download rules", folder);
  assert.equal(runLine(scene.command, folder).status, 0);
  assert.deepEqual(readFileSync(join(folder, "yard.fixed.glb")), scene.bytes);
  await studio.button("Export").click();
  await studio.assertAccessible();
});

test("a camera shows its own view, and a baked clip scrubs and plays", async (t) => {
  const scene = yard();
  scene.addClip();
  const { studio } = await start(t, scene, `${AIM}  bake: all\n`);
  await studio.hasResult(/^1 of 1/);
  await studio.field("Camera").selectOption("Camera");
  const { width, height } = await studio.view.boundingBox();
  const isCentred = ({ x, y }) => Math.hypot(x - width / 2, y - height / 2) < 4;
  await studio.shows(STATUE, isCentred);

  await studio.field("Clip").selectOption("Rise");
  await studio.field("Time").fill("2");
  await studio.shows(STATUE, ({ y }) => y < height / 2 - 50);
  await studio.shows(TIP, ({ y }) => y < height / 2 - 15);
  await studio.button("Before").click();
  await studio.shows(TIP, ({ y }) => Math.abs(y - height / 2) < 4);

  await studio.field("Time").fill("0");
  await studio.button("Play").click();
  await eventually(async () => assert.ok((await studio.field("Time").inputValue()) > 0));
  await studio.button("Pause").click();
  await studio.field("Clip").selectOption("Rest pose");
  await studio.shows(STATUE, isCentred);
});

test("the outline of a large scene searches, folds and makes a rule by keyboard", async (t) => {
  const scene = yard();
  const mesh = scene.statue.getMesh();
  for (const side of ["Left", "Right"]) {
    const group = scene.document.createNode(side).setScale([side === "Left" ? -1 : 1, 1, 1]);
    for (let i = 0; i < 1000; ++i) {
      const post = scene.document.createNode(`Post ${i}`).setTranslation([i + 5, 0, -5]);
      group.addChild(post.setMesh(i < 10 ? mesh : null));
    }
    scene.scene.addChild(group);
  }
  const { studio } = await start(t, scene);
  const { keyboard } = studio.page;
  const rows = studio.page.getByRole("treeitem");
  await studio.page.getByRole("tree").press("End");
  await studio.node("Post 999").waitFor();
  assert.ok((await rows.count()) < 100);
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowLeft"])
    await keyboard.press(key);
  await eventually(async () => assert.equal(await rows.count(), 6));

  await studio.field("Search nodes").fill("no such");
  await studio.page.getByText("No node has such a name.").waitFor();
  await studio.field("Search nodes").fill("post 777");
  await eventually(async () => assert.equal(await rows.count(), 2));
  for (const key of ["ArrowDown", "ArrowDown"]) await keyboard.press(key);
  await studio.button("Look at…").press("Enter");
  await studio.fill("Search nodes", "stat");
  await studio.hasResult(/^1 of 1/);
  assert.match(await studio.text(), /source: Right\/Post 777\n +target: Statue/);
  await studio.assertAccessible();
});

test("long work shows progress and can be stopped, and the page stays usable", async (t) => {
  const scene = yard();
  scene.addClip();
  const times = scene.document.getRoot().listAnimations()[0].listSamplers()[0].getInput();
  times.setArray(Float32Array.of(0, 7000));
  const slow = `${AIM.replace("look-at", "turn-toward")}  speed: 5\n  bake: all\n`;
  const { studio } = await start(t, scene, slow);
  await studio.page.getByRole("progressbar", { name: "Solving" }).waitFor();
  await studio.button("Stop").click();
  await studio.hasResult(/^Stopped/);
  await studio.button("Solve again").click();
  await studio.hasResult(/^Solving/);
  await studio.setText(`${AIM}  bake: none\n`);
  await studio.hasResult(/^1 of 1/);
});
