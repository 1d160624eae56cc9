// What the page tells its user, and asks.

import { signal } from "@preact/signals";

export interface Notice {
  /** A new notice takes the place of an older one on its topic. */
  topic: string;
  tone: "error" | "warning" | "success";
  title: string;
  lines?: string[];
  action?: { label: string; run: () => void };
}

export interface Question {
  title: string;
  text: string;
  choices: string[];
  answer: (choice?: string) => void;
}

export interface Activity {
  label: string;
  startedAt: number;
  /** The share that is done, if that is known. */
  share?: number;
  stop?: () => void;
}

const SUCCESS_MS = 4000;

export const notices = signal<Notice[]>([]);
export const question = signal<Question>();

export function dismiss(topic: string) {
  notices.value = notices.peek().filter((notice) => notice.topic !== topic);
}

export function notify(notice: Notice) {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
  if (notice.tone !== "success") return;
  setTimeout(() => notices.peek().includes(notice) && dismiss(notice.topic), SUCCESS_MS);
}

export function sentence(text: string) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export const causeOf = (error: unknown) =>
  sentence(error instanceof Error ? error.message.replace(/^THREE\.\w+: /, "") : String(error));

/** Resolves to the choice that is made, or to nothing if the question is cancelled. */
export function ask(title: string, text: string, choices: string[]) {
  question.peek()?.answer();
  return new Promise<string | undefined>((resolve) => {
    const answer = (choice?: string) => {
      question.value = undefined;
      resolve(choice);
    };
    question.value = { title, text, choices, answer };
  });
}
