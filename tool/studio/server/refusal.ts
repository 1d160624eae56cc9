/** A fault of the command line or of its files, spelled as the program spells its own. */
export class Refusal extends Error {
  constructor(
    readonly where: string,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }

  override toString() {
    return `${this.where}: error: ${this.message}${this.hint ? `\n  hint: ${this.hint}` : ""}`;
  }
}

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException).code;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

/** Says in plain words why a file could not be read or written. */
export const causeOf = (error: unknown) =>
  CAUSES[errorCode(error) ?? ""] ?? (error as Error).message;
