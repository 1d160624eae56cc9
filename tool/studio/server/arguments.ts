import { parseArgs } from "node:util";

import { Refusal } from "./refusal.ts";

/** A steady port lets the browser find its unsaved work again after a restart. */
export const DEFAULT_PORT = 4586;

export const HELP = `Fix a scene by looking at it, in a browser
Usage: gltfaim studio [OPTIONS] [SCENE]

Options:
  SCENE                       A .gltf, .glb, .vrm or .vrma file to open
  -r,--rules FILE             The rule file to edit; it is made when first saved
  --port N                    Listen on this port; 0 picks a free one (default: ${DEFAULT_PORT}, if free)
  --no-open                   Do not open a browser
  -q,--quiet                  Print only the address, and errors
  -h,--help                   Show this help

Examples:
  gltfaim studio scene.glb -r rules.yaml
`;

function refuse(message: string): never {
  throw new Refusal("gltfaim", message, "see 'gltfaim studio --help'");
}

function split(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        rules: { type: "string", short: "r", multiple: true, default: [] },
        port: { type: "string" },
        "no-open": { type: "boolean" },
        quiet: { type: "boolean", short: "q" },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    const [sentence = ""] = (error as Error).message.split(/\.\s/);
    refuse(sentence.charAt(0).toLowerCase() + sentence.slice(1));
  }
}

function readPort(text: string | undefined) {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  refuse(`--port takes a whole number from 0 to 65535, not '${text}'`);
}

export function parseArguments(words: string[]) {
  const { values, positionals } = split(words);
  if (positionals.length > 1) refuse("the studio opens one scene at a time");
  if (values.rules.length > 1) refuse("the studio edits one rule file at a time");
  if ([...positionals, ...values.rules].includes("-")) refuse("the studio cannot read a pipe");
  return {
    scene: positionals[0],
    rules: values.rules[0],
    port: readPort(values.port),
    opens: !values["no-open"],
    quiet: values.quiet,
    help: values.help,
  };
}
