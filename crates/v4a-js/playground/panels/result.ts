/** Shows what one profile did: its verdict, the changed files, the diff and its message. */

import { selectAll } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import type { Profile } from "../../js/index.js";
import { element, find } from "../dom.js";
import { diffView, fileView, messageView } from "../editor/viewer.js";
import type { Change, Ran } from "../engine/result.js";
import { copy } from "../notice.js";

/** The diff has all files. */
const MOST_FILE_TABS = 100;

interface Tab {
  title: string;
  what: string;
  /** A deleted file has none to copy. */
  text: string | undefined;
  view(): EditorState;
}

export class ResultPanel {
  private readonly panel: HTMLElement;
  private readonly changes = new EditorView();
  private readonly message = new EditorView();
  /** The tab that the user chose stays chosen while they type. */
  private chosen = "";

  constructor(private readonly profile: Profile) {
    this.panel = find(`#${profile}`);
    this.panel.onkeydown = (event): void => this.selectAllOnItsKey(event);
  }

  /** A `remark` is the page's own, and goes under the verdict. */
  show({ outcome, changes }: Ran, remark?: string): void {
    const word = outcome.ok ? "applied" : "refused";
    const verdicts = [
      verdict(word, [word, ...outcome.errors.slice(0, 1).map((it) => it.code)].join(": ")),
    ];
    if (!outcome.ok && changes.length) verdicts.push(verdict("partial", "but files were changed"));
    const parts = [this.heading(verdicts)];
    if (remark) parts.push(element("p", { className: "remark" }, remark));
    if (changes.length || outcome.diff) parts.push(this.tabbed(changes, outcome.diff ?? ""));
    parts.push(this.messageBox("What the model is told", outcome.message));
    this.panel.replaceChildren(...parts);
    this.scrollToChosenTab();
  }

  showFailure(error: unknown): void {
    const words = error instanceof Error ? error.message : String(error);
    this.panel.replaceChildren(
      this.heading([verdict("failed", "failed")]),
      this.messageBox("The playground could not run this case", words),
    );
  }

  clear(): void {
    this.panel.replaceChildren(this.heading([]));
  }

  private messageBox(caption: string, message: string): HTMLElement {
    this.message.setState(messageView(caption, message.replace(/\n$/, "")));
    const title = element("small", {}, caption);
    return element("div", { className: "message", tabIndex: -1 }, title, this.message.dom);
  }

  private heading(verdicts: Node[]): HTMLElement {
    return element("div", { className: "bar" }, element("h2", {}, this.profile), ...verdicts);
  }

  private tabbed(changes: Change[], diff: string): HTMLElement {
    const fileTabs = changes.slice(0, MOST_FILE_TABS).map(fileTab);
    const tabs = diff ? [...fileTabs, diffTab(diff)] : fileTabs;
    const copier = element("button", { className: "copy" }, "Copy");
    const select = (tab: Tab): void => {
      buttons.forEach((button, index) => (button.ariaPressed = String(tabs[index] === tab)));
      copier.disabled = tab.text === undefined;
      copier.onclick = (): void => void copy(tab.text ?? "", tab.what);
      this.changes.setState(tab.view());
    };
    const buttons = tabs.map((tab) => {
      const onclick = (): void => {
        this.chosen = tab.what;
        select(tab);
      };
      return element("button", { onclick }, tab.title);
    });
    select(tabs.find(({ what }) => what === this.chosen) ?? (tabs[0] as Tab));
    // Only the files' tabs scroll, so that the diff's tab is always in sight.
    const scroller = element("div", { className: "paths" }, ...buttons.slice(0, fileTabs.length));
    const row = element("div", { className: "tabs" }, scroller, ...buttons.slice(fileTabs.length));
    const bar = element("div", { className: "bar" }, row, copier);
    return element("div", { className: "changes", tabIndex: -1 }, bar, this.changes.dom);
  }

  /** `scrollIntoView` would scroll the page too, away from where the user types. */
  private scrollToChosenTab(): void {
    const tab = this.panel.querySelector<HTMLElement>('.paths [aria-pressed="true"]');
    tab?.parentElement?.scrollTo({ left: tab.offsetLeft });
  }

  /** After a click on a tab, a line number or a removed line, no editor has the focus. */
  private selectAllOnItsKey(event: KeyboardEvent): void {
    if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const isInMessage = (event.target as Element).closest(".message") !== null;
    const view = isInMessage ? this.message : this.changes;
    view.focus();
    selectAll(view);
  }
}

function verdict(kind: string, words: string): HTMLElement {
  return element("span", { className: `verdict ${kind}` }, words);
}

function fileTab({ path, before, after, spans }: Change): Tab {
  const fate = after === undefined ? " (deleted)" : before === undefined ? " (new)" : "";
  const view = (): EditorState => fileView(path, after ?? "", spans);
  return { title: path + fate, what: path, text: after, view };
}

function diffTab(diff: string): Tab {
  return { title: "Diff", what: "the diff", text: diff, view: () => diffView("Diff", diff) };
}
