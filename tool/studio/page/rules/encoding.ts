// Rule files come in UTF-8 or UTF-16, with any line endings. The editor holds only "\n".

export interface RuleText {
  text: string;
  /** The line ending to write back. */
  newline: string;
}

function encodingOf([first, second]: Uint8Array) {
  if (first === 0 || (first === 0xfe && second === 0xff)) return "utf-16be";
  return second === 0 || (first === 0xff && second === 0xfe) ? "utf-16le" : "utf-8";
}

/** It refuses what is not text, since saving that back would damage it. */
export async function decodeRules(file: Blob): Promise<RuleText> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const raw = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return { text: raw.replace(/\r\n?/g, "\n"), newline: raw.includes("\r\n") ? "\r\n" : "\n" };
  } catch {
    throw new Error("It is not text in UTF-8 or UTF-16.");
  }
}

export const encodeRules = ({ text, newline }: RuleText) =>
  new Blob([text.replaceAll("\n", newline)], { type: "application/yaml" });
