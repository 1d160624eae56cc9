// Shows the page's state. It draws only after a change, and only the marks if nothing has moved.

import { effect } from "@preact/signals";
import { type Box3, PerspectiveCamera, Raycaster, Vector2, type WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { openRule } from "../state/document.ts";
import { scene } from "../state/scene.ts";
import { fix, linesOf } from "../state/solution.ts";
import * as view from "../state/view.ts";
import { aspectOf, cameraOf, distanceToFit, FIRST_DIRECTION, fitDepthRange } from "./cameras.ts";
import { drawGuides, type GuideLayer } from "./guides.ts";
import { createSky } from "./lighting.ts";
import { drawCompass, drawMarkers, drawSelection, markerAt } from "./markers.ts";
import { Painter, type ViewCamera } from "./painter.ts";
import { Pose } from "./pose.ts";
import { Stage } from "./stage.ts";

export class Viewer {
  readonly #overlay = document.createElement("canvas");
  readonly #free = new PerspectiveCamera(35);
  readonly #controls: OrbitControls;
  readonly #sky = createSky();
  readonly #size = new Vector2();
  #stage?: Stage;
  #guides?: GuideLayer;
  #selection?: { node: number; box?: Box3 };
  #painter?: Painter;
  #isPictureStale = true;
  #isFrameAsked = false;

  /** It lasts as long as the page. */
  constructor(
    private readonly host: HTMLElement,
    private readonly renderer: WebGLRenderer,
  ) {
    host.append(renderer.domElement, this.#overlay);
    this.#controls = new OrbitControls(this.#free, host);
    this.#controls.zoomToCursor = true;
    this.#controls.addEventListener("change", () => this.#redraw());
    this.#controls.addEventListener("end", () => this.#rememberOrbit());
    renderer.domElement.addEventListener("webglcontextrestored", () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(host);

    effect(() => this.#followScene());
    effect(() => this.#followOrbit());
    effect(() => this.#followMarks());
    effect(() => {
      this.#controls.enabled = view.camera.value === undefined;
      void [view.shownGraph.value, view.clipIndex.value, view.time.value, view.showsLights.value];
      this.#redraw();
    });
  }

  /** Returns the node that shows at a point of the window. */
  nodeAt(clientX: number, clientY: number): number | undefined {
    const [stage, painter] = [this.#stage, this.#painter];
    if (!stage || !painter) return undefined;
    const { left, top } = this.#overlay.getBoundingClientRect();
    const pixel = new Vector2(clientX - left, clientY - top);
    const raycaster = new Raycaster();
    const { x, y } = pixel.clone().divide(painter.size);
    raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), painter.camera);
    return (
      markerAt(painter, stage.pose, this.#markedNodes(stage), pixel) ?? stage.model.pick(raycaster)
    );
  }

  /** Moves the free camera to see a node, or else the whole scene. */
  frame(node?: number) {
    if (!this.#stage) return;
    const sphere = this.#stage.sphereAround(node);
    if (sphere.radius <= 0) sphere.radius = this.#stage.sphere.radius / 8;
    const { target } = this.#controls;
    const direction = view.orbit.peek() ? this.#free.position.clone().sub(target) : FIRST_DIRECTION;
    this.#free.aspect = this.host.clientWidth / this.host.clientHeight || 1;
    const distance = distanceToFit(this.#free, sphere) * (node === undefined ? 0.95 : 1.6);
    const position = direction.clone().setLength(distance).add(sphere.center);
    view.orbit.value = { position: position.toArray(), target: sphere.center.toArray() };
    view.camera.value = undefined;
  }

  /** The angles are in radians, and a `zoom` below 1 moves closer. */
  nudge({ left = 0, up = 0, zoom = 1 }) {
    if (!this.#controls.enabled) return;
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
    this.#controls.dollyIn(zoom);
    this.#rememberOrbit();
  }

  #followScene() {
    this.#stage?.dispose();
    this.#stage = scene.value && new Stage(scene.value, this.#sky);
  }

  #followOrbit() {
    const orbit = view.orbit.value;
    if (scene.value && !orbit) requestAnimationFrame(() => view.orbit.peek() ?? this.frame());
    if (!orbit) return;
    this.#free.position.fromArray(orbit.position);
    this.#controls.target.fromArray(orbit.target);
    this.#controls.update();
    this.#redraw();
  }

  #rememberOrbit() {
    const orbit = {
      position: this.#free.position.toArray(),
      target: this.#controls.target.toArray(),
    };
    if (JSON.stringify(orbit) !== JSON.stringify(view.orbit.peek())) view.orbit.value = orbit;
  }

  #followMarks() {
    const lines = typeof openRule.value === "number" ? linesOf(openRule.value) : undefined;
    this.#guides = {
      guides: (view.showsGuides.value && fix.value?.guides) || [],
      isAfter: view.side.value === "after",
      isFaint: ({ line }) => lines !== undefined && (line < lines.first || line > lines.last),
    };
    const node = view.selected.value;
    if (node !== this.#selection?.node) this.#selection = node === undefined ? undefined : { node };
    void view.isPlaying.value;
    this.#redraw(false);
  }

  #redraw(hasMoved = true) {
    this.#isPictureStale ||= hasMoved;
    if (this.#isFrameAsked) return;
    this.#isFrameAsked = true;
    requestAnimationFrame(() => {
      this.#isFrameAsked = false;
      if (this.#stage && view.orbit.peek() && this.host.clientWidth > 0) this.#draw(this.#stage);
    });
  }

  #draw(stage: Stage) {
    const graph = view.shownGraph.peek()!;
    const clip = graph.clips[view.clipIndex.peek() ?? -1];
    const time = clip ? view.time.peek() : 0;
    if (stage.pose.graph !== graph || stage.pose.clip !== clip || stage.pose.time !== time) {
      stage.place(new Pose(graph, clip, time));
      delete this.#selection?.box;
    }
    const camera = this.#prepareCamera(stage);
    if (this.#isPictureStale) {
      stage.light(camera, view.showsLights.peek());
      this.renderer.render(stage.three, camera);
      this.#isPictureStale = false;
    }
    this.#drawMarks(stage, camera);
  }

  /** It also gives the canvases the shape of the camera's picture. */
  #prepareCamera({ scene: { contents }, pose, sphere }: Stage): ViewCamera {
    const node = view.camera.peek() ?? -1;
    const given = contents.cameras.get(node);
    const { clientWidth, clientHeight } = this.host;
    const aspect = (given && aspectOf(given)) || clientWidth / clientHeight;
    const width = Math.min(clientWidth, clientHeight * aspect);
    const size = new Vector2(width, width / aspect).round();
    if (!size.equals(this.#size)) {
      this.#size.copy(size);
      this.renderer.setSize(size.x, size.y);
      this.#overlay.style.cssText = this.renderer.domElement.style.cssText;
      this.#isPictureStale = true;
    }
    this.#free.aspect = aspect;
    fitDepthRange(this.#free, sphere, this.#controls.getDistance());
    this.#free.updateMatrixWorld();
    return given ? cameraOf(given, pose.world(node), aspect, 10 * this.#free.far) : this.#free;
  }

  #markedNodes({ marked }: Stage) {
    return view.showsGuides.peek() ? marked.filter((node) => node !== view.camera.peek()) : [];
  }

  #drawMarks(stage: Stage, camera: ViewCamera) {
    const { pose, model } = stage;
    this.#overlay.width = this.#size.x * devicePixelRatio;
    this.#overlay.height = this.#size.y * devicePixelRatio;
    const context = this.#overlay.getContext("2d")!;
    context.scale(devicePixelRatio, devicePixelRatio);
    const painter = (this.#painter = new Painter(context, camera, this.#size));

    drawMarkers(painter, pose, stage.scene.contents, this.#markedNodes(stage));
    if (this.#guides) drawGuides(painter, pose, this.#guides);
    if (this.#selection && this.#selection.node !== view.camera.peek()) {
      const { node } = this.#selection;
      const world = pose.world(node);
      // A skin's box is found vertex by vertex, which is too slow for playback.
      if (!view.isPlaying.peek() && world.determinant() !== 0) {
        this.#selection.box ??= model.bounds(pose, pose.subtree(node), world.clone().invert());
      }
      drawSelection(painter, world, this.#selection.box);
    }
    if (camera === this.#free) drawCompass(painter);
  }
}
