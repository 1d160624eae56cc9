import path from "node:path";

/** Translates between the system's paths and the module's, which have "/" between their steps. */
export interface Paths {
  /** Reads a path that a user has typed. */
  fromUser(text: string): string;
  /** Reads a real path that the system has given. */
  fromSystem(real: string): string;
  toSystem(text: string): string;
  isAbsolute(text: string): boolean;
}

const same = (text: string) => text;

const posix: Paths = {
  fromUser: same,
  fromSystem: same,
  toSystem: same,
  isAbsolute: (text) => text.startsWith("/"),
};

/** A share keeps its backslashes, so that the module takes it for one step, as it does a drive. */
function withSlashes(text: string): string {
  const share = /^[\\/]{2}[^\\/]+[\\/][^\\/]+/.exec(text)?.[0] ?? "";
  return share.replaceAll("/", "\\") + text.slice(share.length).replaceAll("\\", "/");
}

const windows: Paths = {
  // "\a" and "C:a" are relative to a drive, which only the system can resolve.
  fromUser: (text) =>
    withSlashes(/^([\\/](?![\\/])|[a-z]:(?![\\/]))/i.test(text) ? path.win32.resolve(text) : text),
  fromSystem: (real) => withSlashes(real).replace(/\/$/, ""),
  toSystem: (text) =>
    text
      .replace(/^\/+/, "/") // A scene's URI must not lead to a share.
      .replace(/^\/(?=[a-z]:)/i, "") // This is what is left of "file:///C:/a".
      .replace(/^[a-z]:$/i, "$&/")
      .replaceAll("/", "\\"),
  isAbsolute: (text) => /^([\\/]|[a-z]:(\/|$))/i.test(text),
};

export const isWindows = process.platform === "win32";
export const paths = isWindows ? windows : posix;
