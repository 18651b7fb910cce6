/** Reads the files that the user opens or drops. */

import { element } from "../dom.js";
import { notify } from "../notice.js";
import type { SourceFile } from "../state/case.js";

const MOST_MIB = 64;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A button that lets the user choose files, together with the hidden input that it needs. */
export function openButton(
  words: string,
  properties: Partial<HTMLInputElement>,
  onChoose: (files: File[]) => void,
): HTMLElement {
  const chooser = element("input", { ...properties, type: "file", hidden: true });
  chooser.onchange = (): void => {
    onChoose([...(chooser.files ?? [])]);
    // Otherwise choosing the same file again would not count as a change.
    chooser.value = "";
  };
  const button = element("button", { onclick: () => chooser.click() }, words);
  return element("span", { className: "open" }, button, chooser);
}

/** Takes the text files that are dropped on `zone`. Returns a button that opens files likewise. */
export function acceptTexts(
  zone: HTMLElement,
  howMany: "one" | "many",
  take: (file: SourceFile) => void,
): HTMLElement {
  const open = async (files: File[]): Promise<void> => {
    if (files.length > 1 && howMany === "one") return notify("Drop one file here.");
    for (const file of files) {
      const text = await textOf(file);
      if (text !== undefined) take({ path: file.name, text });
    }
  };
  const onDrop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // An editor would insert the file's text where it fell.
    event.stopPropagation();
    void open([...(event.dataTransfer?.files ?? [])]);
  };
  zone.addEventListener("drop", onDrop, { capture: true });
  return openButton("Open…", { multiple: howMany === "many" }, (files) => void open(files));
}

/** A browser would leave the page for a file that is dropped anywhere else. */
export function catchStrayDrops(): void {
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    notify("Drop it on Files, or on the box of the edit that it should fill.");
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
