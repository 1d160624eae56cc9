// Drops every prop onto the terrain and tilts it to the slope.

import { Quaternion, Vector3 } from "three";

import { editScene } from "./document.js";
import { Ground } from "./ground.js";

await editScene("Terrain", ({ props, target }) => {
  const ground = new Ground(target);
  const [up, rotation, tilt] = [new Vector3(), new Quaternion(), new Quaternion()];
  for (const prop of props) {
    const [x, , z] = prop.getTranslation();
    const { point, face } = ground.hitAt(x, z);
    up.set(0, 1, 0).applyQuaternion(rotation.fromArray(prop.getRotation()));
    rotation.premultiply(tilt.setFromUnitVectors(up, face.normal));
    prop.setTranslation(point.toArray()).setRotation(rotation.toArray());
  }
});
