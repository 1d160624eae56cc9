import { call } from "./call.js";
import type * as Types from "./types.js";

export type * from "./types.js";

/** Fixes a .glb or .gltf file. Bad input gives `ok: false` with diagnostics, and does not reject. */
export async function apply(
  scene: Types.Bytes,
  rules: Types.Rules,
  options?: Types.ApplyOptions,
): Promise<Types.ApplyResult> {
  const answer = await call(scene, { ...options, action: "apply", rules });
  const { ok, bytes, nodes, diagnostics, guides } = answer;
  return { ok, bytes, nodes, diagnostics, ...(options?.guides && { guides }) };
}

/** Tells whether a scene obeys the rules already. A node that is off has turned or moved. */
export async function check(
  scene: Types.Bytes,
  rules: Types.Rules,
  options?: Types.CheckOptions,
): Promise<Types.CheckResult> {
  const { ok, nodes, diagnostics } = await call(scene, { ...options, action: "check", rules });
  return { ok, nodes, diagnostics };
}

/** Lists a scene's nodes in tree order, with their kinds, positions, axes and clips. */
export async function list(
  scene: Types.Bytes,
  options?: Types.ListOptions,
): Promise<Types.ListResult> {
  const { ok, listing, diagnostics } = await call(scene, { ...options, action: "list" });
  return { ok, nodes: listing?.nodes ?? [], diagnostics };
}
