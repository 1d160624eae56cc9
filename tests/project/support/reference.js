// Makes docs/reference.md from the program's own table of keys.

import { gltfaim } from "../../clients/support/program.js";

const INTRODUCTION = `# Every key

Each key is also a flag, such as \`--world-up\`. [Rule files](rules.md) explains selectors, axes and points.
This page is made from the program, by \`make pictures\`.
`;

const cell = (text) => text.replaceAll("|", "\\|");

/** A key that differs between modes has a line of description, and a row, for each meaning. */
const rowsFor = (name, { title, description, anyOf }) =>
  description
    .split("\n")
    .map((line, index) => {
      const [meaning, fallback = ""] = line.split(/ Default: (.*)\.$/);
      const value = cell(title ?? anyOf[index].title);
      return `| \`${name}\` | \`${value}\` | ${cell(fallback)} | ${cell(meaning)} |\n`;
    })
    .join("");

export function referencePage() {
  const keys = JSON.parse(gltfaim("schema")).definitions.rule.properties;
  const groups = gltfaim("apply", "--help").matchAll(
    /^(Keys of .*?)(?:, for .*)?:\n((?: .*\n)+)/gm,
  );
  const sections = [...groups].map(([, heading, flags]) => {
    const rows = [...flags.matchAll(/^ {2}--([a-z-]+)/gm)].map(([, name]) =>
      rowsFor(name, keys[name]),
    );
    return `## ${heading}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n${rows.join("")}`;
  });
  return [INTRODUCTION, ...sections].join("\n");
}
