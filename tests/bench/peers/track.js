// Makes every prop follow the drone through the scene's clip.

import { Vector3 } from "three";

import { Clip } from "./clip.js";
import { editScene, standIn } from "./document.js";

await editScene("Drone", ({ document, props, target }) => {
  const clip = new Clip(document);
  const path = clip.player(target, "translation");
  const positions = Array.from(clip.times, (time) => new Vector3().fromArray(path.evaluate(time)));
  for (const prop of props) {
    const object = standIn(prop);
    const rotations = clip.rewrite(prop, "rotation");
    positions.forEach((position, key) => {
      object.lookAt(position);
      object.quaternion.toArray(rotations, 4 * key);
    });
  }
});
