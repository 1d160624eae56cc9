// The JavaScript API, in Node.js and in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { RULES, SAMPLES, scratchFolder } from "../clients/support/files.js";
import { applyRule } from "../clients/support/program.js";
import { launchBrowser } from "../studio/support/browser.js";
import { assertSameDocument, io } from "./support/compare.js";
import { importFromPackage, PACKAGE } from "./support/package.js";

const { apply, check, list } = await importFromPackage("gltfaim");
const { aim, AimError } = await importFromPackage("gltfaim/gltf-transform");

const GALLERY = join(SAMPLES, "gallery.glb");
const gallery = readFileSync(GALLERY);
const RULE = { source: "Spot_*", target: "Statue", mode: "look-at", at: "center" };

async function assertNativeResult(t, bytes) {
  const native = applyRule(RULE, GALLERY, join(scratchFolder(t), "native.glb"));
  assertSameDocument(await io.readBinary(bytes), await io.read(native));
}

test("rules may be text, a rule, a list or a file's object", async (t) => {
  const text = "- { source: 'Spot_*', target: Statue, mode: look-at, at: center }";
  for (const rules of [text, RULE, [RULE], { rules: [RULE] }]) {
    const { ok, bytes, nodes, diagnostics } = await apply(gallery, rules);
    assert.deepEqual([ok, diagnostics], [true, []]);
    assert.deepEqual(
      nodes.map((node) => node.status),
      ["changed", "changed", "changed"],
    );
    await assertNativeResult(t, bytes);
  }
});

test("check fails before apply, and passes after it", async () => {
  assert.equal((await check(gallery, RULE)).ok, false);
  assert.equal((await check((await apply(gallery, RULE)).bytes, RULE)).ok, true);
});

test("list gives the nodes that a selector matches", async () => {
  const { nodes } = await list(gallery, { source: "Stat*" });
  assert.deepEqual(
    nodes.map((node) => node.name),
    ["Statue"],
  );
});

test("a .gltf's buffer comes from `resources`, and is named when it is missing", async () => {
  const lobby = readFileSync(join(SAMPLES, "lobby.gltf"));
  const rules = readFileSync(join(RULES, "panels.yaml"), "utf8");
  const without = await apply(lobby, rules);
  assert.equal(without.ok, false);
  assert.match(without.diagnostics[0].message, /lobby\.bin/);
  const resources = { "lobby.bin": readFileSync(join(SAMPLES, "lobby.bin")) };
  assert.equal((await apply(lobby, rules, { resources })).ok, true);
});

test("bad input is located, and the module stays usable", async (t) => {
  for (const [scene, rules, place] of [
    [gallery, "- source: Statu\n  target: Camera\n  mode: look-at", /^my\.yaml:1:11$/],
    [gallery, "- [unclosed", /^my\.yaml:\d/],
    [gallery.subarray(0, 100), RULE, /^my\.glb/],
    [new Uint8Array(), RULE, /^my\.glb/],
    [Buffer.from("[".repeat(100_000)), RULE, /^my\.glb/],
  ]) {
    const { ok, diagnostics } = await apply(scene, rules, { name: "my.glb", rulesName: "my.yaml" });
    assert.deepEqual([ok, diagnostics[0].severity], [false, "error"]);
    assert.match(diagnostics[0].where, place);
  }
  await assertNativeResult(t, (await apply(gallery, RULE)).bytes);
});

test("calls at the same time do not mix", async () => {
  const sources = ["Camera", "CloseUp"];
  const results = await Promise.all(sources.map((source) => apply(gallery, { ...RULE, source })));
  assert.deepEqual(
    results.map(({ nodes }) => nodes[0].name),
    sources,
  );
});

test("a glTF-Transform step that fails leaves the document as it was", async () => {
  const document = await io.read(GALLERY);
  await assert.rejects(document.transform(aim([RULE, { ...RULE, target: "Absent" }])), AimError);
  assertSameDocument(document, await io.read(GALLERY), 0);
});

test("the module is under 4 MB", () => {
  assert.ok(readFileSync(join(PACKAGE, "dist/gltfaim.wasm")).length < 4e6);
});

test("it works in Chromium, with no bundler", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === "/" ? { contentType: "text/html", body: "" } : { path: join(PACKAGE, pathname) },
    );
  });
  await page.goto("http://localhost/");
  const [refused, fixed] = await page.evaluate(
    async ([scene, rule]) => {
      const api = await import("/dist/index.js");
      return [await api.apply(scene, "nonsense"), await api.apply(scene, rule)];
    },
    [new Uint8Array(gallery), RULE],
  );
  assert.equal(refused.ok, false);
  await assertNativeResult(t, fixed.bytes);
});
