// Stands every prop on the terrain by the four lower corners of its box.

import { Quaternion, Vector3 } from "three";

import { editScene } from "./document.js";
import { Ground, standOnFeet } from "./ground.js";

await editScene("Terrain", ({ props, target }) => {
  const ground = new Ground(target);
  const vertices = props[0].getMesh().listPrimitives()[0].getAttribute("POSITION");
  const [min, max] = [vertices.getMin([]), vertices.getMax([])];
  const feet = [max, min].flatMap(([, , z]) => [max, min].map(([x]) => new Vector3(x, min[1], z)));

  const [position, rotation] = [new Vector3(), new Quaternion()];
  for (const prop of props) {
    position.fromArray(prop.getTranslation());
    rotation.fromArray(prop.getRotation());
    // The tilt moves the feet over other ground, so it looks a second time.
    for (let look = 0; look < 2; look++) standOnFeet(ground, feet, position, rotation);
    prop.setTranslation(position.toArray()).setRotation(rotation.toArray());
  }
});
