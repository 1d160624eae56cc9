// Builds the page and its server into the staged npm package, whose API the page runs on.

import { join, resolve } from "node:path";

import { defineConfig } from "vite";

const stage = resolve(process.env.GLTFAIM_PACKAGE ?? "build/npm/package");
const license = { fileName: "licenses.md" };

export default defineConfig({
  base: "./",
  logLevel: "warn",
  builder: {},
  resolve: { alias: { gltfaim: join(stage, "dist/index.js") } },
  worker: { format: "es" },
  environments: {
    client: {
      build: {
        outDir: join(stage, "studio/page"),
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 2000,
        reportCompressedSize: false,
        license,
      },
    },
    ssr: {
      resolve: { noExternal: true },
      build: {
        outDir: join(stage, "studio"),
        emptyOutDir: false,
        copyPublicDir: false,
        rolldownOptions: { input: { server: join(import.meta.dirname, "server/main.ts") } },
        license,
      },
    },
  },
});
