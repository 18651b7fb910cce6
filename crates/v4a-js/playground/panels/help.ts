/** The page's own help, and its links to the manual. */

import { find } from "../dom.js";

export function offerHelp(): void {
  const dialog = find<HTMLDialogElement>("#help");
  find("#show-help").onclick = (): void => dialog.showModal();
  find(".close", dialog).onclick = (): void => dialog.close();
}

/** A page that was built without the repository's address has nowhere to link to. */
export function linkToManual(): void {
  const repository = find<HTMLMetaElement>("meta[name=repository]").content;
  if (!repository) return;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-page]"))
    link.href = `${repository}/blob/HEAD/${link.dataset.page}`;
}
