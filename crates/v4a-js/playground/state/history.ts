/** Keeps the case in the tab's history, so that reload, Back and a link restore it. */

import { notify } from "../notice.js";
import { type Opened, TOO_LARGE, addressOfCase, read } from "./address.js";
import type { Case } from "./case.js";

/** Browsers ignore a page that changes its address much more often. */
const WRITE_EVERY_MS = 300;
const LEAVING_KEYS = ["Alt", "Control", "F5", "Meta"];

interface Entry {
  /** The case, if no address can hold it. */
  large?: Case | undefined;
  /** The user's own case, which a scenario or a new case has taken the place of. */
  setAside?: Case | undefined;
}

export class CaseHistory {
  private own: Case | undefined;
  private isWritten = true;
  private pause: number | undefined;

  constructor(private readonly onOpen: (opened: Opened) => void) {
    addEventListener("popstate", () => this.restore());
    // Firefox chooses what to reload before `beforeunload`, so whatever may lead there writes too.
    for (const event of ["beforeunload", "focusout", "paste"])
      addEventListener(event, () => this.flush());
    addEventListener("keydown", ({ key }) => LEAVING_KEYS.includes(key) && this.flush());
  }

  get setAside(): Case | undefined {
    return entry().setAside;
  }

  /** Opens what the address says. */
  restore(): void {
    const opened = read(location.hash, entry().large);
    this.own = opened.isOwn ? opened.case : undefined;
    this.isWritten = true;
    this.onOpen(opened);
  }

  go(address: string): void {
    this.flush();
    write("pushState", address, { setAside: this.own ?? this.setAside });
    this.restore();
  }

  /** Swaps the case that was set aside for the one shown. */
  takeBack(): void {
    this.flush();
    if (this.setAside) writeCase("pushState", this.setAside, this.own);
    this.restore();
  }

  /** Typing stays in one entry. A change that `losesText` gets its own, so that Back undoes it. */
  save(entered: Case, losesText: boolean): void {
    if (losesText || !this.own) {
      this.flush();
      this.own = entered;
      return writeCase("pushState", entered, this.setAside);
    }
    this.own = entered;
    this.isWritten = false;
    if (this.pause === undefined) this.flushAndPause();
  }

  /** `undefined` if the case is too large. */
  link(): string | undefined {
    this.flush();
    return location.hash === TOO_LARGE ? undefined : location.href;
  }

  private flush(): void {
    if (!this.isWritten && this.own) writeCase("replaceState", this.own, this.setAside);
    this.isWritten = true;
  }

  private flushAndPause(): void {
    this.flush();
    this.pause = window.setTimeout(() => {
      this.pause = undefined;
      if (!this.isWritten) this.flushAndPause();
    }, WRITE_EVERY_MS);
  }
}

type Method = "pushState" | "replaceState";

function entry(): Entry {
  return (history.state ?? {}) as Entry;
}

function writeCase(method: Method, entered: Case, setAside: Case | undefined): void {
  const address = addressOfCase(entered);
  write(method, address, { large: address === TOO_LARGE ? entered : undefined, setAside });
}

function write(method: Method, address: string, state: Entry): void {
  try {
    history[method](state, "", address);
  } catch {
    notify("The browser cannot keep so large a case. Download it before you leave it.");
  }
}
