/** The values are those of `os::FileKind`. */
export enum FileKind {
  missing,
  regular,
  folder,
  symlink,
  other,
}

export interface Status {
  kind: FileKind;
  size: bigint;
  device: bigint;
  inode: bigint;
}

export interface Reader {
  status(): Status;
  /** Reads from `offset`, or on from the last read for null. It returns 0 only at the end. */
  read(into: Uint8Array, offset: number | null): number;
  close(): void;
}

export interface TempFile {
  inherit(): void;
  write(bytes: Uint8Array): void;
  sync(): void;
  /** Puts the file in its place, or returns false if that is taken. */
  create(): boolean;
  replace(): void;
  close(): void;
}

/**
 * The operating system as the module sees it; lib/core/os.hpp has the contract. A refusal is an
 * error with a `code` such as "ENOENT". Bytes are views of the module's memory, for one call only.
 */
export interface Host {
  readonly environment: Readonly<Record<string, string | undefined>>;
  isTerminal(stream: number): boolean;
  print(stream: number, bytes: Uint8Array): void;

  pathFrom(text: string): string;
  isAbsolute(path: string): boolean;
  realPath(path: string): string;
  status(path: string, follows: boolean): Status | undefined;
  listFolder(path: string): { name: string; kind: FileKind }[];

  open(path: string, waits: boolean): Reader;
  openStandardInput(): Reader;
  openTempFile(destination: string): TempFile;
  append(path: string, bytes: Uint8Array): void;
}

export function refuse(code: string): never {
  throw Object.assign(new Error(code), { code });
}

export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error ? String(error.code) : undefined;
