// The command under Windows' Node.js. wine.sh installs the package in C:\project, and runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, cpSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { RULES, SAMPLES, scratchFolder } from "../clients/support/files.js";
import { applyRecipe } from "../clients/support/program.js";
import { assertSameScene } from "./support/compare.js";

const PROJECT = join(process.env.WINEPREFIX, "drive_c/project");
const local = (path) => join(PROJECT, path);
cpSync(SAMPLES, local("samples"), { recursive: true });
cpSync(RULES, local("rules"), { recursive: true });

/** Wine's Node.js cannot open a pipe as a standard stream, so it prints to a file. */
function gltfaim(status, ...words) {
  const log = openSync(local("log.txt"), "w");
  const command = [process.env.WINDOWS_NODE, "node_modules\\gltfaim\\dist\\bin.js", ...words];
  const run = spawnSync("wine", command, { cwd: PROJECT, stdio: ["ignore", log, log] });
  closeSync(log);
  const printed = readFileSync(local("log.txt"), "utf8");
  assert.equal(run.status, status, printed);
  return printed;
}

for (const [recipe, sample] of [
  ["gallery.yaml", "gallery.glb"],
  ["hill.yaml", "hill.glb"],
  ["car.yaml", "drive.glb"],
  ["gaze.yaml", "hiker.glb"],
]) {
  test(`${recipe} gives the native result, with drive letters and backslashes`, async (t) => {
    const output = `C:\\project\\Größe 照明\\${sample}`;
    gltfaim(0, "apply", `c:\\project\\samples\\${sample}`, "-r", `rules\\${recipe}`, "-o", output);
    const native = applyRecipe(recipe, join(SAMPLES, sample), join(scratchFolder(t), sample));
    await assertSameScene(local(`Größe 照明/${sample}`), native);
  });
}

test("a scene fails its check until it is fixed in place", () => {
  const job = ["samples\\lobby.gltf", "-r", "rules\\panels.yaml"];
  gltfaim(1, "check", ...job);
  gltfaim(0, "apply", ...job, "--in-place");
  gltfaim(0, "check", ...job);
});

test("a .gltf takes its buffer along to another folder", () => {
  gltfaim(0, "apply", "samples\\lobby.gltf", "-r", "rules\\door.yaml", "-o", "C:/project/a/b.gltf");
  assert.deepEqual(readdirSync(local("a")).sort(), ["b.gltf", "lobby.bin"]);
});

test("a folder is stood up and drawn", () => {
  const job = ["samples\\delivery\\", "-r", "rules\\delivery.yaml"];
  gltfaim(0, "apply", ...job, "--out-dir", "stood");
  assert.deepEqual(readdirSync(local("stood")), readdirSync(local("samples/delivery")));
  gltfaim(0, "preview", ...job, "-o", "sheet.png");
  assert.equal(readFileSync(local("sheet.png")).toString("latin1", 1, 4), "PNG");
});

test("a missing file is named", () => {
  assert.match(gltfaim(2, "list", "C:\\project\\absent.glb"), /C:.project.absent\.glb: error/);
});
