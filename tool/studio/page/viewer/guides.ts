// Each rule's lines of sight and normals, in the colours of `gltfaim preview`.

import type { Guide } from "gltfaim";
import { MathUtils, Matrix3, Vector3 } from "three";

import type { Painter, Pen } from "./painter.ts";
import type { Pose } from "./pose.ts";

const ON_TARGET_DEGREES = 0.2;
/** More guides than this are drawn shorter, and without their angles. */
const FEW = 12;

const PENS = {
  meets: { color: "#4ade80", width: 2 },
  misses: { color: "#ff6b6b", width: 2, dash: [7, 6] },
  heldBack: { color: "#ffb347", width: 2, dash: [7, 6] },
  moving: { color: "#7cc4ff", width: 2 },
  wanted: { color: "#ffffff", width: 1, dash: [1, 5] },
  target: { color: "#ffffff", width: 1.5 },
} satisfies Record<string, Pen>;

export interface GuideLayer {
  guides: Guide[];
  isAfter: boolean;
  /** The guides of other rules than the open one are faint. */
  isFaint: (guide: Guide) => boolean;
}

function inWorld(guide: Guide, pose: Pose) {
  const world = pose.world(guide.index, guide.instance);
  const linear = guide.isNormal
    ? new Matrix3().getNormalMatrix(world)
    : new Matrix3().setFromMatrix4(world);
  const start = new Vector3(...guide.start).applyMatrix4(world);
  const direction = new Vector3(...guide.axis).applyMatrix3(linear).normalize();
  const target = guide.target && new Vector3(...guide.target);
  const wanted = guide.direction
    ? new Vector3(...guide.direction)
    : (target?.clone().sub(start) ?? direction);

  // A hinged source can only turn toward its target, so all is measured across the hinge.
  const hinge = guide.hinge && new Vector3(...guide.hinge).transformDirection(world);
  const across = (vector: Vector3) => (hinge ? vector.clone().projectOnPlane(hinge) : vector);
  const error = MathUtils.radToDeg(across(direction).angleTo(across(wanted)));
  const reach = across(wanted).length() / across(direction).length();
  return { start, direction, target, error, reach };
}

export function drawGuides(painter: Painter, pose: Pose, { guides, isAfter, isFaint }: GuideLayer) {
  const isCrowded = guides.length > FEW;
  for (const guide of guides) {
    const { start, direction, target, error, reach } = inWorld(guide, pose);
    const opacity = isFaint(guide) ? 0.55 : 1;
    const along = (length: number) => start.clone().addScaledVector(direction, length);
    const stub = painter.lengthAt(start, isCrowded ? 34 : 80);
    const hasEnd = target !== undefined && !guide.direction && Number.isFinite(reach);

    // Targets are known only at rest. In a clip, a line shows where its source points.
    if (pose.clip) {
      painter.arrow(start, along(hasEnd ? reach : stub), { ...PENS.moving, opacity });
      continue;
    }
    const meets = error <= ON_TARGET_DEGREES;
    const pen = { ...(meets ? PENS.meets : isAfter ? PENS.heldBack : PENS.misses), opacity };
    const end = along(hasEnd && meets ? reach : stub);
    if (target) painter.line(hasEnd && meets ? end : start, target, { ...PENS.wanted, opacity });
    if (hasEnd) painter.ring(target, 7, { ...PENS.target, opacity });
    painter.arrow(start, end, pen);
    if (!meets && !isCrowded) {
      const label = `${error.toFixed(error < 10 ? 1 : 0)}°`;
      painter.text(label, painter.project(along(1.25 * stub)), pen.color);
    }
  }
}
