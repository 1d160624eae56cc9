// What the server tells the page. On a plain web host, `launch.json` holds null.

export interface DiskFile {
  /** As it was typed on the command line. */
  path: string;
  /** It changes whenever the file does, and is null while there is no such file. */
  version: string | null;
}

export interface Launch {
  /** It is the same each time the studio is started on the same files. */
  id: string;
  /** Its version also covers its resources, which are listed by URI if they may be read. */
  scene?: DiskFile & { resources: string[] };
  rules?: DiskFile;
}

/** A request to save the rules names the version that it replaces, or this if there is none. */
export const NO_VERSION = "none";
