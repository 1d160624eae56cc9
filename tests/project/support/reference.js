// Makes docs/reference.md from the program's own table of keys.

import { gltfaim } from "../../clients/support/program.js";

const INTRODUCTION = `# Every key

Each key is also a flag, such as \`--world-up\`. [Rule files](rules.md) explains selectors, axes and points.
A key that several modes share is listed once. This page is made from the program, by \`make pictures\`.
`;

const cell = (text) => text.replaceAll("|", "\\|");

export function referencePage() {
  const keys = JSON.parse(gltfaim("schema")).definitions.rule.properties;
  const row = (name) => {
    const [meaning, fallback = ""] = keys[name].description.split(/ Default: (.*)\.$/);
    return `| \`${name}\` | \`${cell(keys[name].title)}\` | ${cell(fallback)} | ${cell(meaning)} |\n`;
  };
  const groups = gltfaim("apply", "--help").matchAll(/^(Keys of .*?)(?:, for .*)?:\n((?: .*\n)+)/gm);
  const sections = [...groups].map(([, heading, flags]) => {
    const rows = [...flags.matchAll(/^ {2}--([a-z-]+)/gm)].map(([, name]) => row(name));
    return `## ${heading}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n${rows.join("")}`;
  });
  return [INTRODUCTION, ...sections].join("\n");
}
