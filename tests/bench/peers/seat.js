// Drops every prop onto the terrain and tilts it to the slope. It relies on what the workload
// gives: the props and the terrain share one space.

import { BufferAttribute, BufferGeometry, Quaternion, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";

import { editScene } from "./document.js";

await editScene("Terrain", ({ props, target }) => {
  const [ground] = target.getMesh().listPrimitives();
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(ground.getAttribute("POSITION").getArray(), 3))
    .setIndex(new BufferAttribute(ground.getIndices().getArray(), 1));
  // The tree reorders the triangles in place. That spares a copy, and the ground looks the same.
  const tree = new MeshBVH(geometry);

  const ray = new Ray(new Vector3(), new Vector3(0, -1, 0));
  const [up, rotation, tilt] = [new Vector3(), new Quaternion(), new Quaternion()];
  for (const prop of props) {
    ray.origin.fromArray(prop.getTranslation());
    const { point, face } = tree.raycastFirst(ray);
    up.set(0, 1, 0).applyQuaternion(rotation.fromArray(prop.getRotation()));
    rotation.premultiply(tilt.setFromUnitVectors(up, face.normal));
    prop.setTranslation(point.toArray()).setRotation(rotation.toArray());
  }
});
