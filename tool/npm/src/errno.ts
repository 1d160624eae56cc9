import { codeOf } from "./host.js";

/** WASI's numbers, from which the module's C library words its messages. */
const ERRNO = {
  EACCES: 2,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENFILE: 41,
  ENOENT: 44,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENXIO: 60,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
  ESPIPE: 70,
};

/** Turns a host's refusal into a number. Any other error is thrown on. */
export function errnoOf(error: unknown): number {
  const code = codeOf(error);
  if (code === undefined) throw error;
  return code in ERRNO ? ERRNO[code as keyof typeof ERRNO] : ERRNO.EIO;
}
