import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

/** Starts the Chromium that CHROMIUM names, or the one on PATH, with WebGL in software. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-gpu", "--disable-quic"],
  });

export const LAPTOP = { width: 1280, height: 720 };
