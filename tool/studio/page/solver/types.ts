// What passes between the page and its worker. Nodes are known by their index in the file.

import type { GLTF } from "@gltf-transform/core";
import type { Diagnostic, Guide, NodeResult } from "gltfaim";

export const NONE = -1;

export interface SceneFiles {
  /** It differs for each set of files that is opened. */
  id: string;
  /** The path that the command is given. */
  path: string;
  scene: Blob;
  /** They are keyed by URI, as the scene spells it. */
  resources: Map<string, Blob>;
}

export interface Channel {
  node: number;
  path: string;
  interpolation: GLTF.AnimationSamplerInterpolation;
  times: Float32Array;
  values: Float32Array;
}

export interface Clip {
  name: string;
  duration: number;
  channels: Channel[];
}

/** All of a scene that rules can change. It is read from the input, and from each result. */
export interface Graph {
  parents: Int32Array;
  /** The nodes in tree order, where a subtree is a range. */
  order: Int32Array;
  /** Each node's place in that order, and the size of its subtree. */
  ranks: Int32Array;
  sizes: Int32Array;
  /** Ten numbers for each node: its translation, rotation and scale. */
  transforms: Float64Array;
  /** These take the place of `transforms`. */
  matrices: Map<number, number[]>;
  /** A matrix for each GPU instance. */
  instances: Map<number, Float32Array>;
  clips: Clip[];
}

export type Kind = "camera" | "light" | "mesh" | "joint" | "empty";

export interface Light {
  type: "spot" | "point" | "directional";
  color?: [number, number, number];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

export interface Skin {
  joints: number[];
  inverseBinds?: Float32Array;
}

/** All of a scene that no rule changes. */
export interface Contents {
  names: string[];
  kinds: Kind[];
  /** Each node's mesh, if the default scene shows one there. */
  meshes: Int32Array;
  skins: Map<number, Skin>;
  weights: Map<number, number[]>;
  cameras: Map<number, GLTF.ICamera>;
  lights: Map<number, Light>;
  /** The file without its nodes and clips, from which the page loads meshes and materials. */
  library: GLTF.IGLTF;
  binary?: Blob;
}

export interface Opened {
  files: SceneFiles;
  graph: Graph;
  contents: Contents;
  /** The URIs of images that were not found. */
  missing: string[];
}

export interface Failure {
  diagnostics: Diagnostic[];
  /** The URIs of buffers that were not found. */
  missing: string[];
}

export interface Fix {
  file: Blob;
  graph: Graph;
  guides: Guide[];
  sourceCount: number;
  /** It holds 1 for each node that changed. */
  changed: Uint8Array;
  changedCount: number;
  /** Only the first few thousand sources are listed. */
  nodes: Map<number, NodeResult>;
}

export interface Solved {
  diagnostics: Diagnostic[];
  /** There is none after an error. */
  fix?: Fix;
}
