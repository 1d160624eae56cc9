// The routes. All of them lie below the token, so the page's relative addresses carry it.

import { resolve } from "node:path";

import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";

import type { Launch } from "../shared/launch.ts";
import { causeOf } from "./refusal.ts";
import type { RuleFile } from "./rule-file.ts";
import type { SceneFile } from "./scene-file.ts";
import { versionOf } from "./version.ts";

interface Site {
  port: number;
  token: string;
  /** The folder of the built page. */
  page: string;
  scene?: SceneFile;
  rules?: RuleFile;
}

/** It is the program's own limit for a rule file. */
const MOST_RULE_BYTES = 256 * 2 ** 20;

/** Refuses other sites' pages, names that were pointed at this machine, and other local users. */
function guard({ port, token }: Site): MiddlewareHandler {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { host = "", origin = `http://${host}` } = context.req.header();
    if (!hosts.includes(host) || origin !== `http://${host}`) {
      return context.text("The studio answers only its own page.", 403);
    }
    if (!(await timingSafeEqual(context.req.path.split("/")[1] ?? "", token))) {
      return context.text("Open the whole address that 'gltfaim studio' printed.", 403);
    }
    context.header("Cache-Control", "no-store");
    return next();
  };
}

function fileRoutes({ scene, rules }: Site) {
  const id = versionOf(JSON.stringify([scene, rules].map((file) => file && resolve(file.path))));
  const asBytes = { "Content-Type": "application/octet-stream" };
  return new Hono()
    .get("/launch.json", async (context) => {
      const launch: Launch = { id, scene: await scene?.describe(), rules: await rules?.describe() };
      return context.json(launch);
    })
    .get("/scene", async (context) => {
      const file = await scene?.read(context.req.query("resource"));
      return file ? context.body(file.stream(), 200, asBytes) : context.notFound();
    })
    .get("/rules", async (context) => {
      const file = await rules?.read();
      if (!file) return context.notFound();
      return context.body(new Uint8Array(file.bytes), 200, { ...asBytes, ETag: file.version });
    })
    .put("/rules", bodyLimit({ maxSize: MOST_RULE_BYTES }), async (context) => {
      if (!rules) return context.notFound();
      const bytes = new Uint8Array(await context.req.arrayBuffer());
      const version = await rules.save(bytes, context.req.header("If-Match") ?? "");
      return version
        ? context.body(null, 204, { ETag: version })
        : context.text("the file has changed", 412);
    });
}

export function createApp(site: Site) {
  const base = `/${site.token}`;
  return new Hono()
    .use(secureHeaders({ strictTransportSecurity: false }), guard(site))
    .get(base, (context) => context.redirect(`${base}/`))
    .route(base, fileRoutes(site))
    .get(
      "*",
      serveStatic({ root: site.page, rewriteRequestPath: (path) => path.slice(base.length) }),
    )
    .onError((error, context) => context.text(causeOf(error), 500));
}
