// The server behind `gltfaim studio`: what it answers, and what it refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { scratchFolder } from "../clients/support/files.js";
import { runCommand, startStudio } from "./support/server.js";

/** Unlike `fetch`, it sends any Host, and the path as it is spelled. */
async function send(address, path, { body, ...options } = {}) {
  const { port, pathname } = new URL(address);
  const whole = path.startsWith("/") ? path : pathname + path;
  const sent = request({ host: "127.0.0.1", port, path: whole, ...options }).end(body);
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** The scene names a file beside it, one outside the working folder, and a link to that. */
async function startOnFiles(t, rules = "rules.yaml") {
  const outer = scratchFolder(t);
  const folder = join(outer, "work");
  mkdirSync(folder);
  const uris = ["own data.bin", "../private.bin", "link.bin"];
  const buffers = uris.map((uri) => ({ uri: encodeURI(uri), byteLength: 3 }));
  writeFileSync(join(folder, "scene.gltf"), JSON.stringify({ asset: { version: "2.0" }, buffers }));
  writeFileSync(join(folder, "own data.bin"), "own");
  writeFileSync(join(folder, "unnamed.bin"), "private");
  writeFileSync(join(outer, "private.bin"), "private");
  symlinkSync("../private.bin", join(folder, "link.bin"));
  writeFileSync(join(folder, "rules.yaml"), "# first\n", { mode: 0o640 });
  symlinkSync("rules.yaml", join(folder, "linked.yaml"));
  return { folder, ...(await startStudio(t, ["scene.gltf", "-r", rules], folder)) };
}

const put = (address, body, version, headers = {}) =>
  send(address, "rules", { method: "PUT", body, headers: { "If-Match": version, ...headers } });

test("it answers only its own page, on loopback, with the token", async (t) => {
  const { address, folder } = await startOnFiles(t);
  const { hostname, port, origin } = new URL(address);
  assert.equal(hostname, "127.0.0.1");
  assert.match((await send(address, "")).body, /<title>gltfaim studio/);
  assert.equal((await send(address, "rules", { headers: { Origin: origin } })).body, "# first\n");

  const { etag } = (await send(address, "rules")).headers;
  const refused = [
    await send(address, "/"),
    await send(address, "/rules"),
    await send(address, `/${"0".repeat(32)}/rules`),
    await send(address, "rules", { headers: { Host: `elsewhere.invalid:${port}` } }),
    await put(address, "x", etag, { Origin: "http://elsewhere.invalid" }),
    await put(address, "x", etag, { Origin: "null" }),
  ];
  assert.deepEqual(new Set(refused.map(({ status }) => status)), new Set([403]));
  assert.equal(readFileSync(join(folder, "rules.yaml"), "utf8"), "# first\n");

  // A server on all interfaces would answer at this other address of the machine too.
  await assert.rejects(once(connect(port, "127.0.0.2"), "connect"), { code: "ECONNREFUSED" });
  const other = await startStudio(t);
  assert.notEqual(new URL(other.address).pathname, new URL(address).pathname);
});

test("it reads only what the scene names, and only where the program may", async (t) => {
  const { address } = await startOnFiles(t);
  const resource = (uri) => send(address, `scene?resource=${encodeURIComponent(uri)}`);
  assert.equal((await resource("own%20data.bin")).body, "own");
  for (const uri of ["unnamed.bin", "../private.bin", "link.bin", ""]) {
    assert.equal((await resource(uri)).status, 404, uri);
  }
  for (const path of ["unnamed.bin", "../server.js", "..%2fserver.js", "%2e%2e/server.js"]) {
    assert.match(String((await send(address, path)).status), /^40[034]$/, path);
  }
  assert.equal((await send(address, "scene", { method: "PUT", body: "x" })).status, 404);
});

test("of two saves from one version, one wins; links and permissions stay", async (t) => {
  const { address, folder } = await startOnFiles(t, "linked.yaml");
  const { etag } = (await send(address, "rules")).headers;
  const texts = ["# one\n", "# two\n"];
  const statuses = (await Promise.all(texts.map((body) => put(address, body, etag)))).map(
    (r) => r.status,
  );
  assert.deepEqual(statuses.toSorted(), [204, 412]);
  assert.equal(readFileSync(join(folder, "rules.yaml"), "utf8"), texts[statuses.indexOf(204)]);
  assert.ok(lstatSync(join(folder, "linked.yaml")).isSymbolicLink());
  assert.equal(statSync(join(folder, "rules.yaml")).mode & 0o777, 0o640);
});

test("a mistake on the command line is an error that says what is wrong", async (t) => {
  const { address, folder } = await startOnFiles(t);
  const mistakes = [
    [["gone.glb"], /^gone.glb: error: cannot read it: there is no such file/],
    [["."], /opens one .gltf/],
    [["-r", "gone/rules.yaml"], /gone\/rules.yaml: error/],
    [["-r", "scene.gltf"], /not a rule file/],
    [["--port", "70000"], /--port takes/],
    [["--port", new URL(address).port], /is in use\n.*--port 0/],
    [["--wat"], /unknown option '--wat'/],
  ];
  for (const [words, message] of mistakes) {
    const { status, stdout, stderr } = runCommand(["studio", "--no-open", ...words], folder);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
  assert.match(runCommand(["studio", "--help"]).stdout, /--no-open/);
});
