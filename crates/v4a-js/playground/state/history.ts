/**
 * Keeps the user's work in the tab's history, so that reload, Back and a link restore it.
 *
 * An entry of the history has an address, which holds the case and can be shared. Beside the
 * address it has an `Entry`, which holds all that a link leaves out.
 */

import { notify } from "../notice.js";
import { TOO_LARGE, addressOfCase, read } from "./address.js";
import { type Case, type Edit, type Work, isBlank } from "./case.js";

/** Browsers ignore a page that changes its address much more often. */
const WRITE_EVERY_MS = 300;
const LEAVING_KEYS = ["Alt", "Control", "F5", "Meta"];

/** How a piece of work began: as the user's own case, or as a scenario that they then edited. */
export type Origin = "own" | "scenario";

/** Work that another case has taken the place of. One of each origin is kept. */
type Shelf = Partial<Record<Origin, Work | undefined>>;

interface Entry {
  /** The case, if no address can hold it. */
  large?: Case | undefined;
  otherEdit?: Edit | undefined;
  origin?: Origin;
  shelf?: Shelf;
}

export class CaseHistory {
  /** What is shown, unless it is a scenario, the example or a blank case that nobody has edited. */
  private work: Work | undefined;
  private origin: Origin = "own";
  private shelf: Shelf = {};
  private isWritten = true;
  private pause: number | undefined;

  constructor(private readonly onOpen: (work: Work, description: string) => void) {
    addEventListener("popstate", () => this.restore());
    // Firefox chooses what to reload before `beforeunload`, so whatever may lead there writes too.
    for (const event of ["beforeunload", "focusout", "paste"])
      addEventListener(event, () => this.flush());
    addEventListener("keydown", ({ key }) => LEAVING_KEYS.includes(key) && this.flush());
  }

  hasSetAside(origin: Origin): boolean {
    return this.shelf[origin] !== undefined;
  }

  /** Opens what the current entry of the history holds. */
  restore(): void {
    const entry = (history.state as Entry | null) ?? this.adoptAddress();
    const opened = read(location.hash, entry.large);
    const work = { ...opened.case, otherEdit: entry.otherEdit };
    this.work = opened.source === "user" ? work : undefined;
    this.origin = opened.source === "scenario" ? "scenario" : (entry.origin ?? "own");
    this.shelf = entry.shelf ?? {};
    this.isWritten = true;
    this.onOpen(work, opened.description);
  }

  /** Opens a scenario or a blank case, and sets aside the work that is shown. */
  go(address: string): void {
    this.flush();
    write("pushState", address, { shelf: this.shelfWithShownWork() });
    this.restore();
  }

  /** Opens work even if the history cannot hold it, and sets aside the work that is shown. */
  open(work: Work, origin: Origin): void {
    this.flush();
    this.shelf = this.shelfWithShownWork();
    this.work = work;
    this.origin = origin;
    writeWork("pushState", work, origin, this.shelf);
    this.onOpen(work, "");
  }

  /** Swaps work that was set aside for the work that is shown. */
  takeBack(origin: Origin): void {
    const work = this.shelf[origin];
    if (!work) return;
    this.flush();
    this.shelf = { ...this.shelf, [origin]: undefined };
    this.open(work, origin);
  }

  /** Typing stays in one entry. A change that `losesText` gets its own, so that Back undoes it. */
  save(work: Work, losesText: boolean): void {
    if (losesText || !this.work) {
      this.flush();
      this.work = work;
      return writeWork("pushState", work, this.origin, this.shelf);
    }
    this.work = work;
    this.isWritten = false;
    if (this.pause === undefined) this.flushAndPause();
  }

  /** `undefined` if the case is too large. */
  link(): string | undefined {
    this.flush();
    return location.hash === TOO_LARGE ? undefined : location.href;
  }

  /** An address that the user pasted or followed has no entry yet. It sets work aside as `go` does. */
  private adoptAddress(): Entry {
    const entry = { shelf: this.shelfWithShownWork() };
    const hasWork = Object.values(entry.shelf).some((work) => work !== undefined);
    if (hasWork) write("replaceState", location.href, entry);
    return entry;
  }

  private shelfWithShownWork(): Shelf {
    if (!this.work || isBlank(this.work)) return this.shelf;
    return { ...this.shelf, [this.origin]: this.work };
  }

  private flush(): void {
    if (!this.isWritten && this.work) writeWork("replaceState", this.work, this.origin, this.shelf);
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

function writeWork(method: Method, work: Work, origin: Origin, shelf: Shelf): void {
  const { otherEdit, ...shown } = work;
  const address = addressOfCase(shown);
  const large = address === TOO_LARGE ? shown : undefined;
  write(method, address, { large, otherEdit, origin, shelf });
}

function write(method: Method, address: string, entry: Entry): void {
  try {
    history[method](entry, "", address);
  } catch {
    notify("The browser cannot keep so large a case. Download it before you leave it.");
  }
}
