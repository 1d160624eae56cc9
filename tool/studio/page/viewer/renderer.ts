import { NeutralToneMapping, WebGLRenderer } from "three";

let renderer: WebGLRenderer | null | undefined;

/** Without a GPU, smooth edges and dense pixels cost more than they give. */
function hasGpu() {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(probe?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

function create() {
  try {
    const isFast = hasGpu();
    const made = new WebGLRenderer({ antialias: isFast, alpha: true });
    made.setPixelRatio(isFast ? Math.min(devicePixelRatio, 2) : 1);
    made.toneMapping = NeutralToneMapping;
    return made;
  } catch {
    return null;
  }
}

/** Returns the page's one renderer, or null in a browser without WebGL. */
export function getRenderer() {
  if (renderer === undefined) renderer = create();
  return renderer;
}
