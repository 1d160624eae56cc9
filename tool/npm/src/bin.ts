#!/usr/bin/env node

import { supervise } from "./node/supervise.js";

interface Studio {
  main(words: string[]): Promise<void>;
}

const words = process.argv.slice(2);
if (words[0] === "studio") {
  const studio = (await import(new URL("../studio/server.js", import.meta.url).href)) as Studio;
  await studio.main(words.slice(1));
} else {
  supervise(words);
}
