// Draws lines and marks that lie in the world onto a flat canvas, over the picture.

import { type OrthographicCamera, type PerspectiveCamera, Vector2, type Vector3 } from "three";

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

export interface Pen {
  color: string;
  width: number;
  dash?: number[];
  opacity?: number;
}

const HALO = "rgb(12 14 18 / 55%)";

export class Painter {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly camera: ViewCamera,
    /** In CSS pixels. */
    readonly size: Vector2,
  ) {
    context.lineCap = context.lineJoin = "round";
  }

  /** Returns the pixel at which a point shows, or nothing if it is behind the camera. */
  project(point: Vector3): Vector2 | undefined {
    if (this.#depthOf(point) < this.camera.near / 2) return undefined;
    const { x, y } = point.clone().project(this.camera);
    return new Vector2(1 + x, 1 - y).multiply(this.size).multiplyScalar(0.5);
  }

  /** Returns the length in the world that shows as so many pixels at a point. */
  lengthAt(point: Vector3, pixels: number): number {
    const depth = "fov" in this.camera ? Math.abs(this.#depthOf(point)) : 1;
    return (2 * pixels * depth) / (this.camera.projectionMatrix.elements[5] * this.size.y);
  }

  line(from: Vector3, to: Vector3, pen: Pen) {
    this.lines([[from, to]], pen);
  }

  lines(segments: [Vector3, Vector3][], pen: Pen) {
    this.#stroke(pen, () => {
      for (const [start, end] of segments.map(([from, to]) => this.#projectSegment(from, to))) {
        if (!start || !end) continue;
        this.context.moveTo(start.x, start.y);
        this.context.lineTo(end.x, end.y);
      }
    });
  }

  arrow(from: Vector3, to: Vector3, pen: Pen) {
    this.line(from, to, pen);
    const [start, end] = [this.#projectSegment(from, to)[0], this.project(to)];
    if (!start || !end || start.distanceTo(end) < 8) return;
    const back = start
      .sub(end)
      .setLength(4.5 * pen.width)
      .add(end);
    const [left, right] = [0.45, -0.45].map((angle) => back.clone().rotateAround(end, angle));
    this.path([left!, end, right!], { ...pen, dash: [] });
  }

  path(pixels: Vector2[], pen: Pen) {
    this.#stroke(pen, () => pixels.forEach(({ x, y }) => this.context.lineTo(x, y)));
  }

  ring(center: Vector3, radius: number, pen: Pen) {
    const at = this.project(center);
    if (at) this.#stroke(pen, () => this.context.arc(at.x, at.y, radius, 0, 2 * Math.PI));
  }

  text(text: string, at: Vector2 | undefined, color: string) {
    if (!at) return;
    const { context } = this;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", globalAlpha: 1 });
    context.font = `600 12px ${getComputedStyle(context.canvas).fontFamily}`;
    context.setLineDash([]);
    Object.assign(context, {
      strokeStyle: "rgb(12 14 18 / 85%)",
      lineWidth: 3.5,
      fillStyle: color,
    });
    context.strokeText(text, at.x, at.y);
    context.fillText(text, at.x, at.y);
  }

  /** A dark edge keeps a line clear on any picture. */
  #stroke({ color, width, dash = [], opacity = 1 }: Pen, trace: () => void) {
    const { context } = this;
    context.beginPath();
    trace();
    context.setLineDash(dash);
    Object.assign(context, { globalAlpha: opacity, strokeStyle: HALO, lineWidth: width + 2 });
    context.stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: width });
    context.stroke();
  }

  #depthOf(point: Vector3) {
    return -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
  }

  /** It cuts off the part that is behind the camera. */
  #projectSegment(from: Vector3, to: Vector3) {
    const [a, b] = [from, to].map((end) => this.#depthOf(end) - this.camera.near) as [
      number,
      number,
    ];
    if (a < 0 && b < 0) return [];
    const cut = from.clone().lerp(to, a / (a - b));
    return [this.project(a < 0 ? cut : from), this.project(b < 0 ? cut : to)];
  }
}
