/** Connects the panels, the tab's history and the buttons above them. */

import { ARCHIVE_NAME, archived, unarchived } from "./archive.js";
import { element, find, onSingleClick } from "./dom.js";
import { copy, notify } from "./notice.js";
import { EditPanel } from "./panels/edit.js";
import { FilesPanel } from "./panels/files.js";
import { linkToManual, offerHelp } from "./panels/help.js";
import { catchStrayDrops, openButton } from "./panels/opening.js";
import { ResultsPanel } from "./panels/results.js";
import { offerScenarios } from "./panels/scenarios.js";
import { BLANK, addressOfScenario } from "./state/address.js";
import type { Case, Work } from "./state/case.js";
import { CaseHistory } from "./state/history.js";

const filesPanel = new FilesPanel(changed);
const editPanel = new EditPanel(changed);
const resultsPanel = new ResultsPanel();
const caseHistory = new CaseHistory(show);

function entered(): Case {
  return { files: filesPanel.files, edit: editPanel.edit };
}

function show(work: Work, description: string): void {
  filesPanel.show(work.files);
  editPanel.show(work.edit, work.otherEdit);
  find("#description").textContent = description;
  find("#return").hidden = !caseHistory.hasSetAside("own");
  find("#return-to-scenario").hidden = !caseHistory.hasSetAside("scenario");
  void resultsPanel.show(entered());
}

function changed(losesText: boolean): void {
  find("#description").textContent = "";
  caseHistory.save({ ...entered(), otherEdit: editPanel.otherEdit }, losesText);
  void resultsPanel.show(entered());
}

function copyLink(): void {
  const link = caseHistory.link();
  if (link) void copy(link, "the link. It holds the files and the edit");
  else notify("This case is too large for a link. Download it instead.");
}

async function download(): Promise<void> {
  const shown = entered();
  const results = await resultsPanel.resultsOf(shown);
  const archive = new Blob([archived(shown, results)], { type: "application/zip" });
  const href = URL.createObjectURL(archive);
  element("a", { href, download: ARCHIVE_NAME }).click();
  URL.revokeObjectURL(href);
  notify(`Downloaded ${ARCHIVE_NAME}. “Open case…” opens it again.`);
}

async function openCase(file: File): Promise<void> {
  const opened = unarchived(new Uint8Array(await file.arrayBuffer()));
  if (opened) caseHistory.open(opened, "own");
  else notify(`${file.name} holds no case that this page can open.`);
}

function reportFailure(action: Promise<void>): void {
  action.catch((error) => notify(String(error)));
}

offerScenarios((name) => caseHistory.go(addressOfScenario(name)));
offerHelp();
linkToManual();
catchStrayDrops();
onSingleClick("#new", () => caseHistory.go(BLANK));
onSingleClick("#return", () => caseHistory.takeBack("own"));
onSingleClick("#return-to-scenario", () => caseHistory.takeBack("scenario"));
onSingleClick("#copy-link", copyLink);
onSingleClick("#download", () => reportFailure(download()));
find("#download").after(
  openButton("Open case…", { accept: ".zip" }, ([file]) => file && reportFailure(openCase(file))),
);
caseHistory.restore();
