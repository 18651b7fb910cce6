/** Reads the files that the user opens in a panel or drops on it. */

import { find } from "../dom.js";
import { notify } from "../notice.js";
import type { SourceFile } from "../state/case.js";

const MOST_MIB = 64;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function acceptFiles(panel: HTMLElement, take: (file: SourceFile) => void): void {
  const chooser = find<HTMLInputElement>("input[type=file]", panel);
  const open = async (files: File[]): Promise<void> => {
    if (files.length > 1 && !chooser.multiple) return notify("Drop one file here.");
    for (const file of files) {
      const text = await textOf(file);
      if (text !== undefined) take({ path: file.name, text });
    }
  };
  find(".open", panel).onclick = (): void => chooser.click();
  chooser.onchange = (): void => {
    void open([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  const onDrop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // An editor would insert the file's text where it fell.
    event.stopPropagation();
    void open([...(event.dataTransfer?.files ?? [])]);
  };
  panel.addEventListener("drop", onDrop, { capture: true });
}

/** A browser would leave the page for a file that is dropped beside the panels. */
export function catchStrayDrops(): void {
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    notify("Drop it on Files or on Patch.");
  });
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

async function textOf(file: File): Promise<string | undefined> {
  const refuse = (reason: string): undefined => void notify(`${file.name} ${reason}.`);
  if (file.size > MOST_MIB << 20) return refuse(`is over ${MOST_MIB} MiB, too large for this page`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return refuse("cannot be read as a file");
  try {
    return decoder.decode(bytes);
  } catch {
    return refuse("is not UTF-8, which is all that this page reads");
  }
}
