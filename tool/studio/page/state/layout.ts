// Which parts of the page are open.

import { signal } from "@preact/signals";

export const layout = signal<"form" | "both" | "text">("both");
export const dialog = signal<"open" | "export" | "help">();
/** It holds until the last work, or the files that the studio was started on, have been opened. */
export const isStarting = signal(true);
