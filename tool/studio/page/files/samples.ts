// The project's samples, each with its heading in their README and the recipes that name it.

import readme from "../../../../samples/README.md?raw";
import { baseName, type Pool } from "./pool.ts";

export interface Recipe {
  name: string;
  purpose: string;
  text: string;
}

export interface Sample {
  name: string;
  topic: string;
  picture?: string;
  recipes: Recipe[];
}

const byName = (modules: Record<string, string>) =>
  new Map(Object.entries(modules).map(([path, value]) => [baseName(path), value]));

const addresses = byName(
  import.meta.glob<string>(["../../../../samples/*.{glb,gltf,bin}", "../../thumbnails/*.jpg"], {
    eager: true,
    query: "?url",
    import: "default",
  }),
);
const recipeTexts = byName(
  import.meta.glob<string>("../../../../rules/*.yaml", {
    eager: true,
    query: "?raw",
    import: "default",
  }),
);

const stemOf = (name: string) => name.replace(/\.\w+$/, "");

/** A recipe loses its first lines, which point editors to a schema that is not beside it here. */
const recipesFor = (sample: string): Recipe[] =>
  [...recipeTexts]
    .filter(([, text]) => text.includes(`samples/${sample}`))
    .map(([name, whole]) => {
      const text = whole.replace(/^# yaml-language-server.*\n#\n/, "");
      return { name, text, purpose: /^# (.*?\.)(\s|$)/.exec(text)?.[1] ?? "" };
    });

/** A heading may name several scenes. A folder is left out, as the studio opens one scene. */
export const samples: Sample[] = [...readme.matchAll(/^## (`.+`): (.+)$/gm)].flatMap(
  ([, names = "", topic = ""]) =>
    (names.match(/[\w-]+\.gl(?:b|tf)/g) ?? []).map((name) => ({
      name,
      topic,
      picture: addresses.get(`${stemOf(name)}.jpg`),
      recipes: recipesFor(name),
    })),
);

export async function fetchSample({ name }: Sample): Promise<Pool> {
  const pool: Pool = new Map();
  for (const file of [name, `${stemOf(name)}.bin`]) {
    const address = addresses.get(file);
    if (address === undefined) continue;
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${file}.`);
    pool.set(file, await response.blob());
  }
  return pool;
}
