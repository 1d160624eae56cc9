/** The bytes of a file. A Node `Buffer` is a `Uint8Array`. */
export type Bytes = Uint8Array | ArrayBuffer;

/** One rule, with the keys that it has in a rule file. */
export type Rule = Readonly<Record<string, unknown>>;

export interface RuleFile {
  readonly version?: number;
  readonly defaults?: Rule;
  readonly rules: readonly Rule[];
}

/** The text of a rule file in YAML or JSON, or its contents, or a list of rules, or one rule. */
export type Rules = string | RuleFile | readonly Rule[] | Rule;

export interface SceneOptions {
  /** The scene's path, for messages and for the rules' `files`. The default is "scene". */
  name?: string;
  /** The files that the scene refers to, by their URIs or by their paths from its folder. */
  resources?: Readonly<Record<string, Bytes>> | ReadonlyMap<string, Bytes>;
}

export interface RuleOptions extends SceneOptions {
  /** Stands for the rules in messages. The default is "rules". */
  rulesName?: string;
  /** Makes a warning fail the call. */
  strict?: boolean;
  /** Fills in each node's `explanation`. */
  explain?: boolean;
}

export interface ApplyOptions extends RuleOptions {
  /** Fills in the result's `guides`, for a viewer to draw. */
  guides?: boolean;
}

export interface CheckOptions extends RuleOptions {
  /** A turn up to this many degrees passes. The default is 0.01. */
  tolerance?: number;
  /** A move up to this length passes. The default is 0.0001. */
  distance?: number;
}

export interface ListOptions extends SceneOptions {
  /** Lists only the nodes that this selector matches. It is spelled as `--source` is. */
  source?: string;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** Such as "rules:3:11" or "scene:/nodes/4/scale". */
  where: string;
  message: string;
  /** What to do about it. It may be empty. */
  hint: string;
}

export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** The net effect of all rules on one source. Angles are in degrees. */
export interface NodeResult {
  index: number;
  name: string;
  rule: string;
  status: "changed" | "unchanged" | "limited" | "skipped";
  /** The rotation at rest. */
  before: Quaternion;
  after: Quaternion;
  /** The largest turn, at rest or in a clip. */
  turned: number;
  /** The largest move, in world units. */
  moved: number;
  /** The angle still left to the target. */
  residual: number;
  /** The name of the node that was chosen as the target. */
  target: string | null;
  /** Where the input's playback is furthest from what a baked rule wants. */
  worst?: { error: number; clip: string; time: number };
  /** With `feet`, no foot ends further than this from the ground. */
  gap?: number;
  /** Lines for people to read, which tell what each rule did and why. */
  explanation?: string[];
}

/** The line of sight or the normal that one rule points on one source, in the fixed rest pose. */
export interface Guide {
  /** The rule starts on this line. */
  line: number;
  /** `start`, `axis` and `hinge` are in the axes of this node, or of its `instance`. */
  index: number;
  instance?: number;
  isNormal: boolean;
  start: Vector;
  axis: Vector;
  hinge?: Vector;
  /** The world point at which the line is aimed, or the normal is taken. */
  target?: Vector;
  /** The world direction in which the line should run. */
  direction?: Vector;
}

/** A node as `gltfaim list --json` describes it. */
export interface ListedNode {
  index: number;
  name: string;
  parent: number | null;
  kind: string;
  position: Vector;
  /** The local axes, such as "+z", that are nearest to world +z and +y. */
  forwardAxis: string;
  upAxis: string;
  /** The local vectors that face world +z and +y exactly. */
  forward: Vector | null;
  up: Vector | null;
  clips: string[];
  /** The size of the world box around its meshes, and the height of their lowest vertex. */
  size: Vector | null;
  lowest: number | null;
  /** Its role in a skeleton. */
  bone: string | null;
  /** The name of the node that a camera or a light points at. */
  hits: string | null;
  extras: unknown;
}

export interface CheckResult {
  /** Whether the command would exit with 0. */
  ok: boolean;
  nodes: NodeResult[];
  diagnostics: Diagnostic[];
}

export interface ApplyResult extends CheckResult {
  /** The fixed scene, in the input's container and with its URIs. It is empty unless `ok`. */
  bytes: Uint8Array<ArrayBuffer>;
  /** A rule with many sources has an even sample of 200. */
  guides?: Guide[];
}

export interface ListResult {
  ok: boolean;
  nodes: ListedNode[];
  diagnostics: Diagnostic[];
}
