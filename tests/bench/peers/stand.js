// Sets a scan on the largest flat area of its convex hull. It relies on what the workload gives:
// the scan is one primitive, on a root that has no transform.

import { MathUtils, Quaternion, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";

import { editScene } from "./document.js";

const down = new Vector3(0, -1, 0);
const within = (degrees, a, b) => a.dot(b) >= Math.cos(MathUtils.degToRad(degrees));

function baseNormal(points) {
  const { faces } = new ConvexHull().setFromPoints(points);
  const candidates = faces.filter(({ normal }) => within(35, normal, down));
  const areas = [];
  for (const { normal, area } of candidates.sort((a, b) => b.area - a.area)) {
    const known = areas.find(({ seed }) => within(2, seed, normal));
    if (known) known.sum.addScaledVector(normal, area);
    else areas.push({ seed: normal, sum: normal.clone().multiplyScalar(area) });
  }
  return areas.sort((a, b) => b.sum.length() - a.sum.length())[0].sum.normalize();
}

await editScene("Scan", ({ target }) => {
  const positions = target.getMesh().listPrimitives()[0].getAttribute("POSITION").getArray();
  const points = [];
  for (let i = 0; i < positions.length; i += 3) points.push(new Vector3().fromArray(positions, i));

  const base = baseNormal(points);
  const depth = points.reduce((most, point) => Math.max(most, point.dot(base)), -Infinity);
  target.setRotation(new Quaternion().setFromUnitVectors(base, down).toArray());
  target.setTranslation([0, depth, 0]);
});
