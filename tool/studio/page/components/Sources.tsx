// The ways to open a scene: one's own files, or a sample.

import { Box, FileUp, FolderOpen, type LucideIcon } from "lucide-preact";
import { useRef } from "preact/hooks";

import { poolOfFiles } from "../files/pool.ts";
import { type Recipe, type Sample, samples } from "../files/samples.ts";
import { dialog } from "../state/layout.ts";
import { openFiles, openSample } from "../state/open.ts";
import { Button } from "./controls/Button.tsx";
import { titled } from "./words.ts";

function Chooser({
  icon,
  label,
  isFolder,
}: {
  icon: LucideIcon;
  label: string;
  isFolder?: boolean;
}) {
  const input = useRef<HTMLInputElement>(null);
  const take = (field: HTMLInputElement) => {
    const pool = poolOfFiles(field.files ?? []);
    field.value = "";
    dialog.value = undefined;
    void openFiles(pool);
  };
  return (
    <>
      <Button icon={icon} isPrimary={!isFolder} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: isFolder }}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </>
  );
}

function SampleCard({ sample }: { sample: Sample }) {
  const open = (recipe?: Recipe) => {
    dialog.value = undefined;
    void openSample(sample, recipe);
  };
  return (
    <li class="sample">
      <button type="button" class="sample-scene" onClick={() => open()}>
        {sample.picture ? <img src={sample.picture} alt="" /> : <Box class="no-picture" />}
        <strong>{sample.name}</strong>
        <span>{titled(sample.topic)}</span>
      </button>
      <div class="recipes" role="group" aria-label={`Recipes for ${sample.name}`}>
        {sample.recipes.map((recipe) => (
          <button
            type="button"
            key={recipe.name}
            title={recipe.purpose}
            onClick={() => open(recipe)}
          >
            {recipe.name}
          </button>
        ))}
      </div>
    </li>
  );
}

export function Sources() {
  return (
    <>
      <div class="drop-hint">
        <div>
          <strong>Drop a scene, its files or a folder anywhere</strong>
          <p>.glb, .gltf or .vrm, with a rule file if you have one. Nothing is uploaded.</p>
        </div>
        <Chooser icon={FileUp} label="Choose files" />
        <Chooser icon={FolderOpen} label="Choose a folder" isFolder />
      </div>
      <h3 class="samples-heading">Or try a sample, bare or with a recipe</h3>
      <ul class="samples">
        {samples.map((sample) => (
          <SampleCard key={sample.name} sample={sample} />
        ))}
      </ul>
    </>
  );
}
