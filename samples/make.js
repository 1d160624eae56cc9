// Writes the sample scenes: node samples/make.js [FOLDER]

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { packGlb, packGltf } from "./kit/container.js";
import { encode } from "./kit/encode.js";
import { gallery } from "./scenes/gallery.js";
import { hiker } from "./scenes/hiker.js";
import { hill } from "./scenes/hill.js";
import { lobby } from "./scenes/lobby.js";
import { turret } from "./scenes/turret.js";

const folder = process.argv[2] ?? fileURLToPath(new URL(".", import.meta.url));

const files = {
  ...packGlb("gallery", encode(gallery())),
  ...packGltf("lobby", encode(lobby())),
  ...packGlb("hill", encode(hill())),
  ...packGlb("turret", encode(turret())),
  ...packGlb("hiker", encode(hiker())),
};

for (const [name, bytes] of Object.entries(files)) {
  writeFileSync(join(folder, name), bytes);
}
