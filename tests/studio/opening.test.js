// Opening scenes, good and bad, in the page as a plain web host serves it.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { EXTMeshoptCompression, KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { unzipSync } from "fflate";
import { MeshoptEncoder } from "meshoptimizer";

import { CORPUS, corpusTest, scratchFolder } from "../clients/support/files.js";
import { eventually, Studio } from "./support/page.js";
import { AIM, LAMP, save, STATUE, yard } from "./support/scenes.js";
import { runLine, startWebHost } from "./support/server.js";

async function start(t, prepare) {
  const host = await startWebHost(t);
  return { host, studio: await Studio.open(t, host.address, prepare), folder: scratchFolder(t) };
}

function write(folder, name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test("each sample opens with its recipe, and nothing is uploaded", async (t) => {
  const { studio, host } = await start(t);
  const groups = studio.page
    .getByRole("group", { name: /^Recipes for/ })
    .filter({ hasText: "yaml" });
  await groups.first().waitFor();
  await studio.assertAccessible();
  const count = await groups.count();
  assert.ok(count >= 4);
  for (let place = 0; place < count; ++place) {
    if (place > 0) await studio.button("Open").click();
    const recipe = groups.nth(place).getByRole("button").first();
    const name = await recipe.textContent();
    await recipe.click();
    await studio.page
      .getByRole("region", { name: "Rules" })
      .getByText(name, { exact: true })
      .waitFor();
    await studio.hasResult(/^[1-9]\d* of \d+ nodes? changed$/);
  }
  assert.ok(host.requests.every((request) => request.startsWith("GET /tools/studio/")));
});

test("a folder opens with its rules, and the command rebuilds the scene from the archive", async (t) => {
  const { studio, folder } = await start(t);
  const level = join(folder, "my level");
  write(level, "aim.yaml", AIM);
  await save(yard(), level, "it's a yard.gltf");
  await save(yard(), level, "other.glb");
  await studio.drop(level);
  await studio.button("my level/it's a yard.gltf").click();
  await studio.hasResult(/^1 of 1/);

  const { bytes, command } = await studio.download("Download all", folder);
  const unpacked = scratchFolder(t);
  const files = unzipSync(bytes);
  const fixed = "my level/it's a yard.fixed.gltf";
  for (const name in files) if (name !== fixed) write(unpacked, name, files[name]);
  assert.equal(runLine(command, unpacked).status, 0);
  assert.deepEqual(new Uint8Array(readFileSync(join(unpacked, fixed))), files[fixed]);
});

test("a broken or incomplete file gets a plain message, and the work stays, over a reload too", async (t) => {
  const { studio, folder } = await start(t);
  const good = await save(yard(), folder, "good.glb");
  await studio.page
    .locator("input[type=file]")
    .first()
    .setInputFiles([good, write(folder, "a.yaml", AIM)]);
  await studio.hasResult(/^1 of 1/);

  const failures = [
    ["cut.glb", readFileSync(good).subarray(0, 200), /cut.glb could not be opened/],
    ["empty.glb", "", /empty.glb could not be opened/],
    ["model.fbx", "FBX", /model.fbx is not a scene/],
    ["latin.yaml", Buffer.of(0x23, 0x20, 0xe9, 0x0a), /not text in UTF-8/],
  ];
  for (const [name, content, message] of failures) {
    await studio.drop(write(folder, name, content));
    await studio.hasAlert(message);
  }
  await studio.drop(await save(yard(), folder, "apart.gltf"));
  await studio.hasAlert(/It needs apart.bin/);
  await studio.assertAccessible();
  assert.match(await studio.page.title(), /^good.glb/);
  await studio.hasText(AIM);

  await studio.drop(join(folder, "apart.bin"));
  await eventually(async () => assert.match(await studio.page.title(), /^apart.gltf/));
  await studio.node("Statue").click();
  await studio.field("Camera").selectOption("Camera");
  await studio.setText(`${AIM}  roll: 10\n`);
  await studio.page.reload();
  await studio.hasResult(/^1 of 1/);
  await studio.shows(STATUE);
  assert.equal(await studio.node("Statue").getAttribute("aria-selected"), "true");
  assert.notEqual(await studio.field("Camera").inputValue(), "");
  await studio.hasText(`${AIM}  roll: 10\n`);
  await studio.button("Undo").click();
  await studio.hasText(AIM);
});

test("a scene whose tree is damaged still opens", async (t) => {
  const { studio, folder } = await start(t);
  const nodes = [
    { name: "A", children: [1, 9] },
    { name: "B", children: [0] },
  ];
  await studio.drop(
    write(folder, "cycle.gltf", JSON.stringify({ asset: { version: "2.0" }, nodes })),
  );
  await studio.node("B").waitFor();
  assert.equal(await studio.page.getByRole("treeitem").count(), 2);
});

test("Draco and meshopt files show", async (t) => {
  const { studio, folder } = await start(t);
  await MeshoptEncoder.ready;
  const codecs = {
    "draco3d.encoder": await draco.createEncoderModule(),
    "meshopt.encoder": MeshoptEncoder,
  };
  for (const codec of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
    const scene = yard();
    scene.addClip();
    scene.document.createExtension(codec).setRequired(true);
    await studio.drop(await save(scene, folder, `${codec.EXTENSION_NAME}.glb`, codecs));
    await eventually(async () =>
      assert.ok((await studio.page.title()).startsWith(codec.EXTENSION_NAME)),
    );
    await studio.shows(LAMP);
  }
});

corpusTest("a KTX2 texture shows", async (t) => {
  const { studio } = await start(t);
  await studio.drop(join(CORPUS, "CesiumBalloon-KTX2/CesiumBalloonKTX2.glb"));
  await studio.shows([110, 170, 220], ({ count }) => count > 2000);
});

test("an image on another host is never fetched, and names stay text", async (t) => {
  const { studio, folder } = await start(t);
  const otherHost = await startWebHost(t);
  const name = `<img src="${otherHost.address}icon.svg">: #1`;
  const scene = yard();
  scene.statue.setName(name);
  const path = await save(scene, folder, "scene.gltf");
  const json = JSON.parse(readFileSync(path));
  Object.assign(json, {
    images: [{ uri: `${otherHost.address}icon.svg` }],
    textures: [{ source: 0 }],
  });
  json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  writeFileSync(path, JSON.stringify(json));

  await studio.drop(path, join(folder, "scene.bin"));
  await studio.hasAlert(/lacks images/);
  await studio.node("Lamp").click();
  await studio.button("Look at…").click();
  await studio.node(name).click();
  await studio.hasResult(/^1 of 1/);
  assert.ok(
    (await studio.page.getByRole("group", { name: "Rule 1" }).textContent()).includes(name),
  );
  assert.deepEqual(otherHost.requests, []);
});

test("without WebGL, the page says so and still fixes the scene", async (t) => {
  const { studio, folder } = await start(t, "HTMLCanvasElement.prototype.getContext = () => null");
  await studio.drop(await save(yard(), folder, "yard.glb"), write(folder, "aim.yaml", AIM));
  await studio.hasAlert(/no WebGL/);
  await studio.hasResult(/^1 of 1/);
});
