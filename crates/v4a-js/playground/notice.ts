/** Tells the user what came of an action. */

import { find } from "./dom.js";

const SHOWN_MS = 8000;
let timer: number | undefined;

export function notify(words: string): void {
  const notice = find("#notice");
  notice.textContent = words;
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    notify(`The browser would not copy ${what}.`);
  }
}
