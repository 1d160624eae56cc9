// Writes the sample scenes: node samples/make.js [FOLDER]

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { packGlb, packGltf } from "./kit/container.js";
import { encode } from "./kit/encode.js";
import { delivery } from "./scenes/delivery.js";
import { gallery } from "./scenes/gallery.js";
import { hiker } from "./scenes/hiker.js";
import { hill } from "./scenes/hill.js";
import { lobby } from "./scenes/lobby.js";
import { scan } from "./scenes/scan.js";
import { turret } from "./scenes/turret.js";

const folder = process.argv[2] ?? fileURLToPath(new URL(".", import.meta.url));

const files = {
  ...packGlb("gallery", encode(gallery())),
  ...packGltf("lobby", encode(lobby())),
  ...packGlb("hill", encode(hill())),
  ...packGlb("turret", encode(turret())),
  ...packGlb("hiker", encode(hiker())),
  ...packGlb("scan", encode(scan())),
};
for (const [stem, scene] of Object.entries(delivery())) {
  Object.assign(files, packGlb(`delivery/${stem}`, encode(scene)));
}

mkdirSync(join(folder, "delivery"), { recursive: true });
for (const [name, bytes] of Object.entries(files)) {
  writeFileSync(join(folder, name), bytes);
}
