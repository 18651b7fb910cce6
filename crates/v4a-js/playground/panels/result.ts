/** Shows what one profile did: its verdict, the changed files, the diff and its message. */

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
  }

  show({ outcome, changes }: Ran): void {
    const word = outcome.ok ? "applied" : "refused";
    const verdicts = [
      verdict(word, [word, ...outcome.errors.slice(0, 1).map((it) => it.code)].join(": ")),
    ];
    if (!outcome.ok && changes.length) verdicts.push(verdict("partial", "but files were changed"));
    const tabs = changes.slice(0, MOST_FILE_TABS).map(fileTab);
    if (outcome.diff) tabs.push(diffTab(outcome.diff));
    this.fill(verdicts, tabs, "What the model is told", outcome.message);
  }

  showFailure(error: unknown): void {
    const words = error instanceof Error ? error.message : String(error);
    this.fill([verdict("failed", "failed")], [], "The playground could not run this case", words);
  }

  clear(): void {
    this.panel.replaceChildren(this.heading([]));
  }

  private fill(verdicts: Node[], tabs: Tab[], caption: string, message: string): void {
    this.panel.replaceChildren(
      this.heading(verdicts),
      ...(tabs.length ? [this.tabbed(tabs)] : []),
      element("div", { className: "message" }, element("small", {}, caption), this.message.dom),
    );
    this.message.setState(messageView(caption, message.replace(/\n$/, "")));
  }

  private heading(verdicts: Node[]): HTMLElement {
    return element("div", { className: "bar" }, element("h2", {}, this.profile), ...verdicts);
  }

  private tabbed(tabs: Tab[]): HTMLElement {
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
    const row = element("div", { className: "tabs" }, ...buttons);
    const bar = element("div", { className: "bar" }, row, copier);
    return element("div", { className: "changes" }, bar, this.changes.dom);
  }
}

function verdict(kind: string, words: string): HTMLElement {
  return element("span", { className: `verdict ${kind}` }, words);
}

function fileTab({ path, before, after }: Change): Tab {
  const fate = after === undefined ? " (deleted)" : before === undefined ? " (new)" : "";
  const view = (): EditorState => fileView(path, before ?? "", after ?? "");
  return { title: path + fate, what: path, text: after, view };
}

function diffTab(diff: string): Tab {
  return { title: "Diff", what: "the diff", text: diff, view: () => diffView("Diff", diff) };
}
