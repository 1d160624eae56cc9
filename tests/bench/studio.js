// Times the studio in Chromium: how soon an edit shows, and the longest stall of a large outline.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { RULES, SAMPLES, scratchFolder } from "../clients/support/files.js";
import { Studio } from "../studio/support/page.js";
import { startStudio } from "../studio/support/server.js";

const EDITS = 9;
const NODES = 100_000;

const open = async (t, words) => Studio.open(t, (await startStudio(t, words)).address);

/** Runs in the page. Gives the milliseconds from the next Enter to the frame after a new result. */
function timeNextEdit(result) {
  const page = result.ownerDocument.defaultView;
  const before = result.textContent;
  page.edit = new Promise((resolve) => {
    let start;
    page.addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), true);
    new page.MutationObserver(() => {
      if (result.textContent === before || !result.textContent.endsWith("changed")) return;
      page.requestAnimationFrame(() => resolve(performance.now() - start));
    }).observe(result, { subtree: true, childList: true, characterData: true });
  });
}

test("an edit to a sample", async (t) => {
  const studio = await open(t, [join(SAMPLES, "gallery.glb"), "-r", join(RULES, "gallery.yaml")]);
  await studio.hasResult(/changed$/);
  const times = [];
  for (let edit = 0; edit < EDITS; ++edit) {
    await studio.page.waitForTimeout(500);
    await studio.result.evaluate(timeNextEdit);
    await studio.fill("Source", edit % 2 ? "Spot_*" : "Spot_Key");
    times.push(await studio.page.evaluate("edit"));
  }
  const median = times.sort((a, b) => a - b)[EDITS >> 1];
  t.diagnostic(`It shows in ${median.toFixed(0)} ms, as a median. The floor is 200 ms.`);
});

test(`an outline of ${NODES} nodes`, async (t) => {
  const nodes = Array.from({ length: NODES }, (_, i) => ({ name: `Post ${i}` }));
  const scene = join(scratchFolder(t), "posts.gltf");
  const scenes = [{ nodes: [...nodes.keys()] }];
  writeFileSync(scene, JSON.stringify({ asset: { version: "2.0" }, scenes, nodes }));
  const studio = await open(t, [scene]);
  await studio.node("Post 0").hover();
  await studio.page.waitForTimeout(3000);

  await studio.page.evaluate(() => {
    globalThis.stalls = [];
    new PerformanceObserver((tasks) => {
      globalThis.stalls.push(...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
  for (let step = 0; step < 40; ++step) await studio.page.mouse.wheel(0, 50_000);
  await studio.field("Search nodes").pressSequentially("Post 98765", { delay: 100 });
  await studio.node("Post 98765").waitFor();
  const stalls = await studio.page.evaluate("stalls");
  t.diagnostic(`Scrolling and searching held the page for over 50 ms ${stalls.length} times.`);
  if (stalls.length > 0) t.diagnostic(`The longest was ${Math.max(...stalls)} ms.`);
});
