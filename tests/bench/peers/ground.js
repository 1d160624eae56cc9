// The terrain, for the scripts that stand things on it.

import { BufferAttribute, BufferGeometry, Matrix4, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";

const skyHeight = 1000;

export class Ground {
  #tree;
  #ray = new Ray(new Vector3(), new Vector3(0, -1, 0));

  /** It relies on what the workloads give: the node's space is the world's. */
  constructor(node) {
    const [mesh] = node.getMesh().listPrimitives();
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(mesh.getAttribute("POSITION").getArray(), 3))
      .setIndex(new BufferAttribute(mesh.getIndices().getArray(), 1));
    // The tree reorders the triangles in place. That spares a copy, and the ground looks the same.
    this.#tree = new MeshBVH(geometry);
  }

  hitAt(x, z) {
    this.#ray.origin.set(x, skyHeight, z);
    return this.#tree.raycastFirst(this.#ray);
  }
}

const [ahead, side, up, foot] = Array.from({ length: 4 }, () => new Vector3());
const axes = new Matrix4();

/**
 * Tilts and lifts `position` and `rotation` to the plane that fits the ground under four feet, in
 * the order front left, front right, rear left, rear right. It looks at the ground once.
 */
export function standOnFeet(ground, feet, position, rotation) {
  const points = feet.map((arm) => {
    foot.copy(arm).applyQuaternion(rotation).add(position);
    return ground.hitAt(foot.x, foot.z).point;
  });
  const [frontLeft, frontRight, rearLeft, rearRight] = points;
  ahead.addVectors(frontLeft, frontRight).sub(rearLeft).sub(rearRight).normalize();
  side.addVectors(frontLeft, rearLeft).sub(frontRight).sub(rearRight);
  up.crossVectors(ahead, side).normalize();
  rotation.setFromRotationMatrix(axes.makeBasis(side.crossVectors(up, ahead), up, ahead));

  position.y = 0;
  let lift = 0;
  for (const [i, point] of points.entries()) {
    foot.copy(feet[i]).applyQuaternion(rotation).add(position);
    lift += foot.subVectors(point, foot).dot(up) / up.y / feet.length;
  }
  position.y = lift;
}
