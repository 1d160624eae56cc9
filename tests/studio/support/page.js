// The studio's page as its user meets it: by the names on its controls, and by what it draws.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";

import { LAPTOP, launchBrowser } from "./browser.js";

const PATIENCE_MS = 30_000;

let browser;
after(async () => (await browser)?.close());

/** Repeats a check until it passes, or else throws its last failure. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(60)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the page. Returns how many pixels of a PNG are near a colour, and where their middle is. */
async function findColor({ png, color }) {
  const bitmap = await createImageBitmap(
    await (await fetch(`data:image/png;base64,${png}`)).blob(),
  );
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  const found = { count: 0, x: 0, y: 0 };
  for (let pixel = 0; pixel < data.length / 4; ++pixel) {
    if (color.some((part, i) => Math.abs(data[4 * pixel + i] - part) > 40)) continue;
    found.count += 1;
    found.x += pixel % bitmap.width;
    found.y += Math.floor(pixel / bitmap.width);
  }
  return { count: found.count, x: found.x / found.count, y: found.y / found.count };
}

export class Studio {
  /** The test fails if the page throws, or asks any other host for anything. */
  static async open(t, address, prepare = undefined) {
    const context = await (await (browser ??= launchBrowser())).newContext({ viewport: LAPTOP });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      const isOwn = new URL(request.url()).origin === new URL(address).origin;
      if (!isOwn && !request.url().startsWith("data:")) faults.push(request.url());
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    return new Studio(page);
  }

  constructor(page) {
    this.page = page;
    this.view = page.getByRole("application");
    this.editor = page.getByRole("textbox", { name: "Rule file" });
    this.result = page.getByRole("status", { name: "Result" });
  }

  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" });
  field = (name) => this.page.getByLabel(name, { exact: true });
  node = (name) => this.page.getByRole("treeitem", { name, exact: true });

  async fill(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  /** Only the lines in sight exist, so it suits short files. */
  text = async () =>
    (await this.editor.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n");
  hasText = (text) => eventually(async () => assert.equal(await this.text(), text));
  hasResult = (pattern) =>
    eventually(async () => assert.match(await this.result.textContent(), pattern));
  hasAlert = (hasText) => this.page.getByRole("alert").filter({ hasText }).waitFor();

  async setText(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Drops files or folders from the disk onto the window. */
  async drop(...files) {
    await this.page.getByRole("heading", { name: /Fix a scene|Outline/ }).waitFor();
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    }
  }

  /** Returns the number and the middle of the view's pixels that have a colour. */
  async find(color) {
    const png = (await this.view.screenshot()).toString("base64");
    return this.page.evaluate(findColor, { png, color });
  }

  /** Waits until the colour shows, and where `holds` says. */
  shows = (color, holds = () => true) =>
    eventually(async () => {
      const found = await this.find(color);
      assert.ok(found.count > 20 && holds(found), `${color} is at ${JSON.stringify(found)}`);
      return found;
    });

  async clickOn(color) {
    const { x, y } = await this.shows(color);
    await this.view.click({ position: { x, y } });
  }

  /** Presses a button of the Export dialog, and saves what it gives under the name that it offers. */
  async download(action, folder) {
    await this.button("Export").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(action).click(),
    ]);
    const path = join(folder, basename(download.suggestedFilename()));
    await download.saveAs(path);
    const command = await this.page.getByRole("dialog").locator("code").textContent();
    await this.button("Close").click();
    return { path, bytes: readFileSync(path), command };
  }

  async assertAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
      [],
    );
  }
}
