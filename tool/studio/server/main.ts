// `gltfaim studio`: serves the page, on the files that it is given, to this machine only.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";

import { getRequestListener } from "@hono/node-server";
import open from "open";

import { createApp } from "./app.ts";
import { DEFAULT_PORT, HELP, parseArguments } from "./arguments.ts";
import { errorCode, Refusal } from "./refusal.ts";
import { RuleFile } from "./rule-file.ts";
import { SceneFile } from "./scene-file.ts";

const LOOPBACK = "127.0.0.1";

/** Returns the port that it got. Unless one was asked for, any free port will do. */
async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), "listening");
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = errorCode(error) === "EADDRINUSE" ? "is in use" : "may not be used";
    throw new Refusal("gltfaim", `port ${port} ${cause}`, "'--port 0' picks a free one");
  }
  return (server.address() as AddressInfo).port;
}

async function serve(words: string[]) {
  const given = parseArguments(words);
  if (given.help) return void process.stdout.write(HELP);
  const scene = given.scene === undefined ? undefined : await SceneFile.open(given.scene);
  const rules = given.rules === undefined ? undefined : await RuleFile.open(given.rules);

  const server = createServer();
  const port = await listen(server, given.port);
  const token = randomBytes(16).toString("hex");
  const page = fileURLToPath(new URL("page", import.meta.url));
  const respond = getRequestListener(createApp({ port, token, page, scene, rules }).fetch);
  server.on("request", (request, response) => void respond(request, response));

  const address = `http://${LOOPBACK}:${port}/${token}/`;
  process.stdout.write(`${address}\n`);
  if (!given.quiet) console.error("The studio is at that address. Press Ctrl+C to stop it.");
  // Without a browser to open, the printed address still serves.
  if (given.opens) await open(address).catch(() => undefined);
}

/** Resolves once the studio is being served, or has been refused with exit status 2. */
export async function main(words: string[]): Promise<void> {
  try {
    await serve(words);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(error.toString());
    process.exitCode = 2;
  }
}
