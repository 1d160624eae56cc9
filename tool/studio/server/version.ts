import { createHash } from "node:crypto";

/** Returns a short name for some content, which differs if the content does. */
export const versionOf = (content: string | Uint8Array) =>
  createHash("sha256").update(content).digest("hex").slice(0, 24);
