// Turns every prop to face the statue.

import { Vector3 } from "three";

import { editScene, standIn } from "./document.js";

await editScene("Statue", ({ props, target }) => {
  const statue = new Vector3(...target.getWorldTranslation());
  for (const prop of props) {
    const object = standIn(prop);
    object.lookAt(statue);
    prop.setRotation(object.quaternion.toArray());
  }
});
