// Starts the npm package's `gltfaim studio`, or a plain web host with its page.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

import { PACKAGE } from "../../npm/support/package.js";

const BIN = join(PACKAGE, "dist/bin.js");

export const runCommand = (words, cwd) =>
  spawnSync(process.execPath, [BIN, ...words], { cwd, encoding: "utf8", timeout: 60_000 });

/** Runs a line that starts with `npx gltfaim`, as a shell reads it. */
export const runLine = (line, cwd) =>
  spawnSync("sh", ["-c", line.replace(/^npx gltfaim /, '"$0" "$1" '), process.execPath, BIN], {
    cwd,
    encoding: "utf8",
  });

/** It runs until `stop` is called, or the test `t` ends. */
export async function startStudio(t, words = [], cwd = undefined) {
  const child = spawn(
    process.execPath,
    [BIN, "studio", "--port", "0", "--no-open", "-q", ...words],
    {
      cwd,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const ended = once(child, "exit");
  const stop = () => (child.kill(), ended);
  t.after(stop);
  for await (const address of createInterface(child.stdout)) return { address, stop };
  throw new Error("the studio printed no address");
}

/** Serves the page's files as they are, below a folder. It notes each request. */
export async function startWebHost(t) {
  const FOLDER = "/tools/studio";
  const requests = [];
  const root = join(PACKAGE, "studio/page");
  const app = new Hono()
    .use((context, next) => (requests.push(`${context.req.method} ${context.req.path}`), next()))
    .get(
      `${FOLDER}/*`,
      serveStatic({ root, rewriteRequestPath: (path) => path.slice(FOLDER.length) }),
    );
  const server = serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" });
  await once(server, "listening");
  t.after(() => (server.close(), server.closeAllConnections()));
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}/`, requests };
}
