// Remakes the studio's picture in the manual, and the thumbnails of its samples.

import { join } from "node:path";
import { test } from "node:test";

import { ROOT, RULES, SAMPLES } from "../clients/support/files.js";
import { RECIPES } from "../clients/support/recipes.js";
import { Studio } from "./support/page.js";
import { startStudio } from "./support/server.js";

async function open(t, sample, recipe) {
  const { address } = await startStudio(t, [join(SAMPLES, sample), "-r", join(RULES, recipe)]);
  const studio = await Studio.open(t, address);
  await studio.hasResult(/changed$/);
  return studio;
}

const firstRecipes = new Map(RECIPES.toReversed().map(({ sample, recipe }) => [sample, recipe]));
for (const [sample, recipe] of firstRecipes) {
  if (sample.includes("/")) continue;
  test(sample, async (t) => {
    const { page, view } = await open(t, sample, recipe);
    const { x, y, width, height } = await view.boundingBox();
    await page.waitForTimeout(2000);
    await page.screenshot({
      path: join(ROOT, "tool/studio/thumbnails", sample.replace(/\.\w+$/, ".jpg")),
      clip: { x: x + width / 2 - 300, y: y + height / 2 - 200, width: 600, height: 400 },
      quality: 60,
    });
  });
}

test("the manual's picture", async (t) => {
  const studio = await open(t, "gallery.glb", "gallery.yaml");
  await studio.node("Spot_Key").click();
  await studio.page.waitForTimeout(2000);
  await studio.page.screenshot({ path: join(ROOT, "docs/pictures/studio.png") });
});
