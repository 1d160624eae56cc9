// The form and the text as one document, and that document on the disk.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { parse } from "yaml";

import { RULES, scratchFolder } from "../clients/support/files.js";
import { eventually, Studio } from "./support/page.js";
import { AIM, save, yard } from "./support/scenes.js";
import { startStudio } from "./support/server.js";

/** Without `rules`, the rule file does not exist yet. */
async function start(t, rules) {
  const folder = scratchFolder(t);
  const rulesPath = join(folder, "rules.yaml");
  await save(yard(), folder, "yard.gltf");
  if (rules !== undefined) writeFileSync(rulesPath, rules);
  const { address, stop } = await startStudio(t, ["yard.gltf", "-r", "rules.yaml"], folder);
  const studio = await Studio.open(t, address);
  await studio.hasResult(rules ? /^1 of 1/ : /^No rules/);
  const isOnDisk = (text) => eventually(() => assert.equal(readFileSync(rulesPath, "utf8"), text));
  return { studio, folder, rulesPath, isOnDisk, stop };
}

test("form and text are one document, with one history", async (t) => {
  const { studio } = await start(t, AIM);
  await studio.button(/more settings/).click();
  await studio.field("Forward").selectOption("-z");
  await studio.fill("Offset y", "0.5");
  await studio.field("World up").selectOption("node, axis…");
  await studio.button("Pick world up node").click();
  await studio.node("Camera").click();
  const byForm = `${AIM}  forward: -z\n  offset: [0, 0.5, 0]\n  world-up: { node: Camera }\n`;
  await studio.hasText(byForm);
  await studio.assertAccessible();

  await studio.editor.press("ControlOrMeta+End");
  await studio.page.keyboard.insertText("  roll: 15");
  await eventually(async () => assert.equal(await studio.field("Roll").inputValue(), "15"));
  await studio.button("Reset forward").click();
  await studio.hasText(`${byForm.replace("  forward: -z\n", "")}  roll: 15`);
  for (let step = 0; step < 5; ++step) await studio.page.keyboard.press("ControlOrMeta+z");
  await studio.hasText(AIM);
  assert.ok(await studio.button("Undo").isDisabled());
  await studio.button("Redo").click();
  await eventually(async () => assert.equal(await studio.field("Forward").inputValue(), "-z"));

  await studio.button("Pick source").click();
  await studio.node("Camera").click({ modifiers: ["Shift"] });
  await studio.hasResult(/of 2 nodes/);
  assert.match(await studio.text(), /^- source: \[Lamp, Camera\] # the brass one\n/);
});

test("every mode of the schema can be made by picking, and its form has every key", async (t) => {
  const { studio } = await start(t);
  const { definitions } = JSON.parse(readFileSync(join(RULES, "schema.json")));
  await studio.node("Lamp").click();
  for (const [
    place,
    { title, description, properties, required },
  ] of definitions.modes.oneOf.entries()) {
    assert.ok(description, `${title} has no purpose`);
    await studio.button("Add rule").click();
    if (place === 0) await studio.assertAccessible();
    await studio.page.getByRole("group", { name: "Modes" }).getByRole("button").nth(place).click();
    if (required.includes("target")) await studio.node("Statue").click();
    await studio.button(/more settings/).click();
    const [rule] = parse(await studio.text()).rules;
    assert.deepEqual(
      [rule.mode, rule.source, rule.target],
      [title, "Lamp", properties.target && "Statue"],
    );
    const names = await studio.page.locator(".key > .key-name").allTextContents();
    const keys = names.map((name) =>
      name
        .toLowerCase()
        .replace(/ [°s]?$/, "")
        .replaceAll(" ", "-"),
    );
    assert.deepEqual(keys.sort(), Object.keys(properties).sort());
    await studio.button("Delete rule").click();
    await studio.hasResult(/^No rules/);
  }
});

test("an error is shown at its line, and completion mends it", async (t) => {
  const { studio } = await start(t, AIM);
  const { page } = studio;
  await studio.setText(AIM.replace("Statue", "Statu"));
  await studio.hasResult(/^1 error/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "Statu");
  await page.getByText("Last good result").waitFor();
  await studio.assertAccessible();
  await studio.button("Export").click();
  assert.ok(await studio.button("Download scene").isDisabled());
  await page.keyboard.press("Escape");

  await studio.button(/No node is named 'Statu'.*Line 2/).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Control+Space");
  await page.getByRole("listbox").getByRole("option", { name: "Statue" }).click();
  await studio.hasResult(/^1 of 1/);

  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("  hin");
  await page.getByRole("listbox").getByRole("option", { name: "hinge" }).click();
  await page.keyboard.type("u");
  await page.getByRole("listbox").getByRole("option", { name: "up" }).click();
  await studio.hasText(`${AIM}  hinge: up`);

  await studio.setText("- source: [Lamp");
  await page.getByText("The form is back once").waitFor();
  await studio.hasResult(/^1 error/);
});

test("it follows the rule file, saves it back, and asks before overwriting a newer one", async (t) => {
  const windows = (text) => text.replaceAll("\n", "\r\n");
  const { studio, rulesPath, isOnDisk } = await start(t, windows(AIM));
  writeFileSync(rulesPath, windows(`${AIM}  roll: 1\n`));
  await studio.hasText(`${AIM}  roll: 1\n`);
  await studio.fill("Roll", "2");
  await studio.page.keyboard.press("ControlOrMeta+s");
  await isOnDisk(windows(`${AIM}  roll: 2\n`));

  const [mine, theirs] = [`${AIM}  roll: 3\n`, `${AIM}  roll: 4\n`];
  await studio.fill("Roll", "3");
  writeFileSync(rulesPath, theirs);
  await studio.hasAlert(/has changed on disk/);
  await studio.page.reload();
  await studio.hasText(mine);
  await studio.button("Save rules").click();
  const question = studio.page.getByRole("dialog", { name: "rules.yaml is newer on disk" });
  await question.waitFor();
  await studio.assertAccessible();
  await question.getByRole("button", { name: "Load the file" }).click();
  await studio.hasText(theirs);
  await isOnDisk(theirs);

  await studio.button("Undo").click();
  writeFileSync(rulesPath, "# newer still\n");
  await studio.button("Save rules").click();
  await studio.button("Overwrite it").click();
  await isOnDisk(mine);
});

test("it follows the scene, makes a new rule file, and outlives its files and its server", async (t) => {
  const { studio, folder, isOnDisk, stop } = await start(t);
  await studio.setText(AIM);
  await studio.button("Save rules").click();
  await isOnDisk(AIM);

  const renamed = yard();
  renamed.statue.setName("Bust");
  await save(renamed, folder, "yard.gltf");
  await studio.node("Bust").waitFor();
  await studio.hasResult(/^1 error/);
  writeFileSync(join(folder, "yard.gltf"), "{");
  await studio.hasAlert(/yard.gltf could not be opened/);
  rmSync(join(folder, "yard.gltf"));
  await studio.hasAlert(/no such file/);

  await stop();
  await studio.hasAlert(/The server has stopped/);
  await studio.fill("Target", "Bust");
  await studio.hasResult(/^1 of 1/);
  await studio.button("Save rules").click();
  await studio.hasAlert(/was not saved/);
});
