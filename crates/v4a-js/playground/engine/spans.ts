/**
 * Reads which lines changed from the engine's diff.
 *
 * The page never compares two texts itself. That is slow for large ones, and its answer could
 * differ from the diff that is shown beside it.
 */

/** Lines that were removed, and the lines that were added in their place. */
export interface Span {
  /** Where it is in the new text, as a line number from 1. */
  line: number;
  /** Each without its line feed. */
  removed: string[];
  addedCount: number;
}

const OLD_PATH = /^--- "?a\/(.*?)"?$/;
const HUNK_HEADER = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/;

/** The spans of each file in a diff of git's format, by the path that the file had before. */
export function spansByPath(diff: string): Map<string, Span[]> {
  const found = new Map<string, Span[]>();
  for (const section of diff.split("\ndiff --git ")) {
    const lines = section.split("\n");
    const start = lines.findIndex((line) => line.startsWith("--- "));
    const path = OLD_PATH.exec(lines[start] ?? "")?.[1];
    // The hunks follow the two lines that name the old file and the new one.
    if (path !== undefined) found.set(unescaped(path), spansOfHunks(lines.slice(start + 2)));
  }
  return found;
}

/** The one span of a file that is new or deleted. */
export function wholeSpan(before: string, after: string): Span {
  return { line: 1, removed: linesOf(before), addedCount: linesOf(after).length };
}

function spansOfHunks(lines: string[]): Span[] {
  const spans: Span[] = [];
  let lineNumber = 1;
  let span: Span | undefined;
  for (const line of lines) {
    const header = HUNK_HEADER.exec(line);
    if (header) {
      const [, start, count] = header;
      // A hunk without new lines has the number of the line before it.
      lineNumber = Number(start) + (count === "0" ? 1 : 0);
      span = undefined;
    } else if (line.startsWith(" ")) {
      lineNumber += 1;
      span = undefined;
    } else if (line.startsWith("-") || line.startsWith("+")) {
      if (!span) {
        span = { line: lineNumber, removed: [], addedCount: 0 };
        spans.push(span);
      }
      if (line.startsWith("-")) {
        span.removed.push(line.slice(1));
      } else {
        span.addedCount += 1;
        lineNumber += 1;
      }
    }
  }
  return spans;
}

/** Git escapes a quote or a backslash, and writes each byte that is not printable ASCII in octal. */
function unescaped(path: string): string {
  const percentEncoded = path.replace(/\\([0-7]{3})|\\?(.)/g, (_, octal?: string, plain = "") => {
    if (octal === undefined) return encodeURIComponent(plain as string);
    return `%${parseInt(octal, 8).toString(16).padStart(2, "0")}`;
  });
  return decodeURIComponent(percentEncoded);
}

function linesOf(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
