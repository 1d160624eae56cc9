// Requests to `gltfaim studio`. On a plain web host only the first is made.

import { type Launch, NO_VERSION } from "../../shared/launch.ts";
import { type Pool, resourcePath } from "./pool.ts";

/** A refusal is an error, unless its status is the one that is allowed. */
async function request(address: string, init?: RequestInit, allowed?: number) {
  const response = await fetch(address, init).catch(() => {
    throw new Error("The studio's server does not answer.");
  });
  if (response.ok || response.status === allowed) return response;
  throw new Error(response.status === 404 ? "there is no such file" : await response.text());
}

export const fetchLaunch = async () =>
  (await (await request("launch.json")).json()) as Launch | null;

export async function fetchScene({ path, resources }: NonNullable<Launch["scene"]>): Promise<Pool> {
  const pool: Pool = new Map([[path, await (await request("scene")).blob()]]);
  for (const resource of resources) {
    const response = await request(`scene?${new URLSearchParams({ resource }).toString()}`);
    pool.set(resourcePath(path, resource) ?? resource, await response.blob());
  }
  return pool;
}

export async function fetchRules() {
  const response = await request("rules");
  return { file: await response.blob(), version: response.headers.get("ETag") };
}

/** Returns the new version, or null if the file on disk is not the version to be replaced. */
export async function putRules(body: Blob, replaced: string | null) {
  const CHANGED = 412;
  const headers = { "If-Match": replaced ?? NO_VERSION };
  const response = await request("rules", { method: "PUT", body, headers }, CHANGED);
  return response.ok ? response.headers.get("ETag") : null;
}
