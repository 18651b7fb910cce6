/**
 * `playground-bench.ts PAGE` works the playground in Chromium on a replacement of 2,000 places in
 * 20,000 lines. For each step it prints how long the result took, and the longest task of the page,
 * during which the tab could not respond. It fails if a task is over the limit.
 */

import { pathToFileURL } from "node:url";

import { launch } from "./browsers.js";

const LINES = 20_000;
const PLACES = 2000;
const MOST_TASK_MS = 500;
/** The page writes its address a little after a change, and that work counts too. */
const AFTERMATH_MS = 700;

/** An event of Chromium's trace. Its times are in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** By the clock. */
  dur?: number;
  /** On the processor, which leaves out the time that other programs took. */
  tdur?: number;
  args?: { name?: string };
}

function workload(): string {
  const line = (number: number): string =>
    number % (LINES / PLACES) === 0 ? `v${number} = old(${number % 97})\n` : `v${number} = 0\n`;
  return Array.from({ length: LINES }, (_, number) => line(number)).join("");
}

const browser = await launch("chromium");
const page = await browser.newPage();
const rows: Record<string, Record<string, number>> = {};
let longestOfAll = 0;

async function settled(): Promise<void> {
  await page.waitForSelector('main[aria-busy="false"]', { timeout: 0 });
  await page.evaluate("new Promise(requestAnimationFrame)");
}

/** Stops the trace, and gives the tasks of the page's own thread. Only those make the tab wait. */
async function tracedTasks(): Promise<TraceEvent[]> {
  const json = new TextDecoder().decode(await page.tracing.stop());
  const { traceEvents } = JSON.parse(json) as { traceEvents: TraceEvent[] };
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const mainThreads = traceEvents.filter((it) => it.args?.name === "CrRendererMain").map(threadOf);
  const tasks = traceEvents.filter(
    (it) => it.name === "RunTask" && mainThreads.includes(threadOf(it)),
  );
  if (tasks.length === 0) throw new Error("Chromium's trace has no tasks of the page.");
  return tasks;
}

function longestMs(tasks: TraceEvent[], time: "dur" | "tdur"): number {
  return Math.round(Math.max(...tasks.map((task) => task[time] ?? 0)) / 1000);
}

async function measure(name: string, step: () => Promise<unknown>): Promise<void> {
  await page.tracing.start({ categories: ["-*", "disabled-by-default-devtools.timeline"] });
  const start = performance.now();
  await step();
  await settled();
  const elapsed = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, AFTERMATH_MS));
  const tasks = await tracedTasks();
  longestOfAll = Math.max(longestOfAll, longestMs(tasks, "dur"));
  rows[name] = {
    "until the result, ms": Math.round(elapsed),
    "longest task, ms": longestMs(tasks, "dur"),
    "on the processor, ms": longestMs(tasks, "tdur"),
  };
}

async function withControl(key: "v" | "End"): Promise<void> {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function enterCase(): Promise<void> {
  await page.goto(`${pathToFileURL(process.argv[2] ?? "").href}#blank`);
  await page.type(".file input", "f.py");
  await page.select("#kind", "replace");
  await page.type("#target", "f.py");
  await page.type("#old .cm-content", "old");
  await page.type("#replacement .cm-content", "new");
  await page.evaluate((text) => navigator.clipboard.writeText(text), workload());
  await page.focus(".file .cm-content");
  await settled();
}

try {
  const session = await browser.target().createCDPSession();
  await session.send("Browser.grantPermissions", {
    permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"],
  });
  await session.send("Browser.setDownloadBehavior", { behavior: "deny" });
  await page.setViewport({ width: 1280, height: 900 });
  await enterCase();
  await measure("Paste the file", () => withControl("v"));
  await measure("Check Replace all", () => page.click("#all"));
  await page.waitForSelector("#codex .applied");
  await measure("A key in New text", () => page.type("#replacement .cm-content", "x"));
  await measure("A key in the file", () => page.type(".file .cm-content", "x"));
  await measure("Reload", () => page.reload({ timeout: 0 }));
  await page.focus("#safe .changes .cm-content");
  await measure("Go to the result's end", () => withControl("End"));
  await measure("Show the diff", () => page.click("#safe .tabs ::-p-text(Diff)"));
  await measure("Copy link", () => page.click("#copy-link"));
  await measure("Download", async () => {
    await page.click("#download");
    await page.waitForSelector("#notice::-p-text(Downloaded)");
  });
} finally {
  await browser.close();
}

console.table(rows);
if (longestOfAll > MOST_TASK_MS) {
  console.error(`A task took over ${MOST_TASK_MS} ms.`);
  process.exitCode = 1;
}
