// Writes the sample scenes: node samples/make.js [FOLDER]

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { packGlb, packGltf } from "./kit/container.js";
import { encode } from "./kit/encode.js";
import { delivery } from "./scenes/delivery.js";
import { drive } from "./scenes/drive.js";
import { flight } from "./scenes/flight.js";
import { gallery } from "./scenes/gallery.js";
import { gears } from "./scenes/gears.js";
import { hall } from "./scenes/hall.js";
import { hiker } from "./scenes/hiker.js";
import { hill } from "./scenes/hill.js";
import { lane } from "./scenes/lane.js";
import { lobby } from "./scenes/lobby.js";
import { scan } from "./scenes/scan.js";
import { turret } from "./scenes/turret.js";

const folder = process.argv[2] ?? fileURLToPath(new URL(".", import.meta.url));

const files = packGltf("lobby", encode(lobby()));
const makers = { drive, flight, gallery, gears, hall, hiker, hill, lane, scan, turret };
for (const [stem, make] of Object.entries(makers)) {
  Object.assign(files, packGlb(stem, encode(make())));
}
for (const [stem, scene] of Object.entries(delivery())) {
  Object.assign(files, packGlb(`delivery/${stem}`, encode(scene)));
}

mkdirSync(join(folder, "delivery"), { recursive: true });
for (const [name, bytes] of Object.entries(files)) {
  writeFileSync(join(folder, name), bytes);
}
