import type { Bytes, Rules, SceneOptions } from "./types.js";

/** An argument that the module cannot even be given. */
export class BadArgument extends Error {
  constructor(
    readonly where: string,
    message: string,
    readonly hint = "",
  ) {
    super(message);
  }
}

/** It also knows the buffers of another frame or test sandbox, which `instanceof` does not. */
function viewOf(bytes: Bytes, where: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (Object.prototype.toString.call(bytes).endsWith("ArrayBuffer]")) return new Uint8Array(bytes);
  throw new BadArgument(
    where,
    "expected a file's bytes, as a Uint8Array or an ArrayBuffer",
    "read the file first; for text, use new TextEncoder().encode(text)",
  );
}

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri).replaceAll("\\", "/");
  } catch {
    return uri; // A name such as "100%.bin" is no escape.
  }
}

/** Returns the scene and its resources, each under the paths where the module may look for it. */
export function filesOf(
  scene: Bytes,
  name: string,
  resources: SceneOptions["resources"],
): [string, Uint8Array][] {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const place = (path: string) => (path.startsWith("/") ? path : folder + path);
  const given = resources instanceof Map ? [...resources] : Object.entries(resources ?? {});
  const files = given.map(([key, bytes]: [string, Bytes]) => ({ key, view: viewOf(bytes, key) }));
  return [
    ...files.map(({ key, view }): [string, Uint8Array] => [place(decoded(key)), view]),
    ...files.map(({ key, view }): [string, Uint8Array] => [place(key), view]),
    [name, viewOf(scene, name)],
  ];
}

/** Refuses what JSON would silently turn into something else. */
function plain(key: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  if (value instanceof RegExp) throw new Error(`'${key}' is a RegExp; write {regex: "..."}`);
  if (typeof value === "function") throw new Error(`'${key}' is a function`);
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`'${key}' is ${value}`);
  return value;
}

/** Objects become JSON with one rule to a line, so that a message's line is the rule's number. */
export function textOf(rules: Rules, where: string): string {
  if (typeof rules === "string") return rules;
  if (ArrayBuffer.isView(rules))
    return new TextDecoder().decode(viewOf(rules as Bytes & Rules, where));
  const json = (value: unknown) => JSON.stringify(value, plain) ?? "null";
  const lines = (list: unknown) =>
    Array.isArray(list) ? `[${list.map(json).join(",\n")}]` : json(list);
  try {
    if (typeof rules !== "object" || rules === null) throw new Error(`they are ${String(rules)}`);
    if (Array.isArray(rules)) return lines(rules);
    if (!("rules" in rules)) return lines([rules]);
    const { rules: list, ...others } = rules;
    const rest = json(others).slice(1);
    return `{"rules":${lines(list)}${rest === "}" ? "" : ",\n"}${rest}`;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new BadArgument(where, `the rules are neither text nor plain data: ${reason}`);
  }
}
