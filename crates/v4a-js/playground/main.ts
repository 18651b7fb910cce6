/** Connects the panels, the tab's history and the buttons above them. */

import { element, find } from "./dom.js";
import { copy, notify } from "./notice.js";
import { EditPanel } from "./panels/edit.js";
import { FilesPanel } from "./panels/files.js";
import { catchStrayDrops } from "./panels/opening.js";
import { ResultsPanel } from "./panels/results.js";
import { offerScenarios } from "./panels/scenarios.js";
import { FOLDER, zipped } from "./scenario-folder.js";
import { BLANK, type Opened, addressOfScenario } from "./state/address.js";
import type { Case } from "./state/case.js";
import { CaseHistory } from "./state/history.js";

const filesPanel = new FilesPanel(changed);
const editPanel = new EditPanel(changed);
const resultsPanel = new ResultsPanel();
const caseHistory = new CaseHistory(show);

function entered(): Case {
  return { files: filesPanel.files, edit: editPanel.edit };
}

function show(opened: Opened): void {
  filesPanel.show(opened.case.files);
  editPanel.show(opened.case.edit);
  find("#description").textContent = opened.description;
  find("#return").hidden = !caseHistory.setAside;
  void resultsPanel.show(entered());
}

function changed(losesText: boolean): void {
  find("#description").textContent = "";
  caseHistory.save(entered(), losesText);
  void resultsPanel.show(entered());
}

function copyLink(): void {
  const link = caseHistory.link();
  if (link) void copy(link, "the link. It holds the files and the edit");
  else notify("This case is too large for a link. Download it instead.");
}

async function download(): Promise<void> {
  const shown = entered();
  if (shown.edit.kind !== "patch")
    return notify("A scenario holds a patch. Copy the link instead.");
  const results = await resultsPanel.show(shown);
  if (!results) return notify("A case needs results before it can be downloaded.");
  const href = URL.createObjectURL(
    new Blob([zipped(shown.files, shown.edit.patch, results)], { type: "application/zip" }),
  );
  element("a", { href, download: `${FOLDER}.zip` }).click();
  URL.revokeObjectURL(href);
}

offerScenarios((name) => caseHistory.go(addressOfScenario(name)));
catchStrayDrops();
find("#new").onclick = (): void => caseHistory.go(BLANK);
find("#return").onclick = (): void => caseHistory.takeBack();
find("#copy-link").onclick = copyLink;
find("#download").onclick = (): void => void download().catch((error) => notify(String(error)));
caseHistory.restore();
