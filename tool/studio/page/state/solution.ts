// Solves the rules whenever they or the scene change.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Diagnostic } from "gltfaim";

import { isEmpty } from "../rules/rule-file.ts";
import { Stopped } from "../solver/client.ts";
import type { Fix, Solved } from "../solver/types.ts";
import { editorState, ruleFile, rulesPath, ruleText } from "./document.ts";
import type { Activity } from "./feedback.ts";
import { opening, scene, type Scene, solver } from "./scene.ts";

interface Job {
  scene: Scene;
  name: string;
  text: string;
}

export interface Problem extends Diagnostic {
  /** Where it is in the rules' text. A fault of the scene has no such place. */
  place?: { line: number; offset: number };
}

/** An edit ends a solve that has taken this long. A shorter one is quicker to wait for. */
const PATIENCE_MS = 1000;

const isOpening = computed(() => opening.value !== undefined);
const wanted = computed<Job | undefined>(() =>
  scene.value && !isEmpty(ruleFile.value)
    ? { scene: scene.value, name: rulesPath.value, text: ruleText.value }
    : undefined,
);

const last = signal<Solved & { job: Job }>();
const lastGood = signal<{ fix: Fix; job: Job }>();
const stopped = signal<Job>();

export const solving = signal<Activity>();

/** It is the last one that worked, so the view holds still while a rule is half typed. */
export const fix = computed(() =>
  wanted.value && lastGood.value?.job.scene === scene.value ? lastGood.value?.fix : undefined,
);
export const isFixCurrent = computed(() => fix.value && lastGood.value?.job === wanted.value);

export const status = computed(() => {
  if (!wanted.value) return "empty";
  if (stopped.value === wanted.value) return "stopped";
  if (last.value?.job !== wanted.value) return "solving";
  return last.value.fix ? "solved" : "failed";
});

/** They are placed in the text as it was when they were found. */
export const problems = computed<Problem[]>(() => {
  const found = last.value;
  if (!found || status.value === "empty" || found.job.scene !== scene.value) return [];
  const lines = found.job.text.split("\n");
  return found.diagnostics.map((diagnostic) => {
    const [, file, line, column] = /^(.*):(\d+):(\d+)$/.exec(diagnostic.where) ?? [];
    if (file !== found.job.name) return diagnostic;
    const above = lines.slice(0, Number(line) - 1);
    const before = Array.from(lines[above.length] ?? "").slice(0, Number(column) - 1);
    return {
      ...diagnostic,
      place: { line: Number(line), offset: [...above, before.join("")].join("\n").length },
    };
  });
});

/** Returns the lines on which a rule stands now. */
export function linesOf(rule: number) {
  const range = ruleFile.value.rules[rule]?.node.range;
  const lineAt = (offset: number) => editorState.peek().doc.lineAt(offset).number;
  return range && { first: lineAt(range[0]), last: lineAt(Math.max(range[0], range[1] - 1)) };
}

async function solve(job: Job) {
  const { files, graph } = job.scene;
  const rules = { name: job.name, text: job.text };
  const stop = () => {
    stopped.value = wanted.peek();
    solver.stop();
  };
  solving.value = { label: "Solving", startedAt: performance.now(), stop };
  const impatience = setInterval(() => job !== wanted.peek() && solver.stop(), PATIENCE_MS);
  const solved = await solver
    .run((service) => service.solve(files, rules, graph.order.length))
    .catch((error: Error): Solved | undefined => {
      const { message } = error;
      if (error instanceof Stopped) return undefined;
      return { diagnostics: [{ severity: "error", where: "gltfaim", message, hint: "" }] };
    });
  clearInterval(impatience);
  batch(() => {
    if (solved) last.value = { ...solved, job };
    if (solved?.fix) lastGood.value = { fix: solved.fix, job };
    solving.value = undefined;
  });
}

export function solveAgain() {
  stopped.value = undefined;
}

export function keepSolved() {
  effect(() => {
    const job = wanted.value;
    if (!job) lastGood.value = last.value = undefined;
    else if (status.value === "solving" && !solving.value && !isOpening.value) {
      untracked(() => void solve(job));
    }
  });
}
