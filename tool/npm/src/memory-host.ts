import { FileKind, type Host, type Reader, refuse, type Status } from "./host.js";

/** Shortens a path as text, starting from the root. */
function normalised(path: string): string {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return `/${steps.join("/")}`;
}

const statusOf = (bytes: Uint8Array): Status => ({
  kind: FileKind.regular,
  size: BigInt(bytes.length),
  device: 0n,
  inode: 0n,
});

/** The host of the API: it reads the files that it is given, and collects what is printed. */
export class MemoryHost implements Host {
  readonly environment = {};
  readonly #files = new Map<string, Uint8Array>();
  readonly #printed: Uint8Array[] = [];

  /** A later file takes the place of an earlier one with its path. */
  constructor(files: Iterable<readonly [path: string, bytes: Uint8Array]> = []) {
    for (const [path, bytes] of files) this.#files.set(normalised(path), bytes);
  }

  /** Returns all that went to standard output. */
  output(): Uint8Array<ArrayBuffer> {
    const whole = new Uint8Array(this.#printed.reduce((size, piece) => size + piece.length, 0));
    let offset = 0;
    for (const piece of this.#printed) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }

  print(stream: number, bytes: Uint8Array): void {
    if (stream === 1) this.#printed.push(bytes.slice());
  }

  status(path: string): Status | undefined {
    const bytes = this.#files.get(normalised(path));
    return bytes && statusOf(bytes);
  }

  open(path: string): Reader {
    const bytes = this.#files.get(normalised(path)) ?? refuse("ENOENT");
    let position = 0;
    return {
      status: () => statusOf(bytes),
      read(into, offset) {
        const start = offset ?? position;
        const piece = bytes.subarray(start, start + into.length);
        into.set(piece);
        position = start + piece.length;
        return piece.length;
      },
      close() {},
    };
  }

  isTerminal = () => false;
  pathFrom = (text: string) => text;
  isAbsolute = (path: string) => path.startsWith("/");
  realPath = normalised;
  listFolder = () => refuse("ENOENT");
  openStandardInput = () => refuse("EBADF");
  openTempFile = () => refuse("EROFS");
  append = () => refuse("EROFS");
}
