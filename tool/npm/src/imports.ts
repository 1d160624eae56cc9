import { errnoOf } from "./errno.js";
import type { Heap } from "./heap.js";
import { type Host, type Reader, refuse, type Status, type TempFile } from "./host.js";

type Call = (...numbers: number[]) => number | boolean | void;

/** Makes each function return its number, or a refusal as a negated `errno`. */
function withErrno(calls: Record<string, Call>): WebAssembly.ModuleImports {
  const guarded =
    (call: Call): Call =>
    (...numbers) => {
      try {
        return Number(call(...numbers) ?? 0);
      } catch (error) {
        return -errnoOf(error);
      }
    };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, guarded(call)]));
}

/** Returns the functions that binding/host.hpp declares. */
export function hostImports(heap: Heap, host: () => Host): WebAssembly.ModuleImports {
  const readers = new Map<number, Reader>();
  const tempFiles = new Map<number, TempFile>();
  let lastHandle = 0;

  function add<Opened>(table: Map<number, Opened>, opened: Opened): number {
    table.set(++lastHandle, opened);
    return lastHandle;
  }
  const reader = (handle: number) => readers.get(handle) ?? refuse("EBADF");
  const tempFile = (handle: number) => tempFiles.get(handle) ?? refuse("EBADF");

  function store(address: number, { kind, size, device, inode }: Status): void {
    const view = heap.view(address);
    [BigInt(kind), size, device, inode].forEach((n, i) => view.setBigUint64(8 * i, n, true));
  }

  return withErrno({
    take: (address) => heap.handOver(address),

    path_from: (text) => heap.keep(host().pathFrom(heap.text(text))),
    is_absolute: (path) => host().isAbsolute(heap.text(path)),
    real_path: (path) => heap.keep(host().realPath(heap.text(path))),
    status(path, follows, found) {
      const status = host().status(heap.text(path), follows !== 0);
      if (status) store(found, status);
    },
    list_folder(path) {
      const entries = host().listFolder(heap.text(path));
      return heap.keep(entries.map(({ kind, name }) => `${kind}${name}/`).join(""));
    },

    open: (path, waits) => add(readers, host().open(heap.text(path), waits !== 0)),
    open_standard_input: () => add(readers, host().openStandardInput()),
    reader_status: (handle, found) => store(found, reader(handle).status()),
    read: (handle, into, size, offset) =>
      reader(handle).read(heap.bytes(into, size), offset < 0 ? null : offset),

    open_temp_file: (destination) => add(tempFiles, host().openTempFile(heap.text(destination))),
    inherit: (handle) => tempFile(handle).inherit(),
    write: (handle, bytes, size) => tempFile(handle).write(heap.bytes(bytes, size)),
    sync: (handle) => tempFile(handle).sync(),
    create: (handle) => tempFile(handle).create(),
    replace: (handle) => tempFile(handle).replace(),

    close(handle) {
      const opened = readers.get(handle) ?? tempFile(handle);
      readers.delete(handle);
      tempFiles.delete(handle);
      opened.close();
    },
    append: (path, bytes, size) => host().append(heap.text(path), heap.bytes(bytes, size)),
  });
}
