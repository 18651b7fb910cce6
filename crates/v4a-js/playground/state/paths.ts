/** Where the case's files lie, and what can be wrong with their paths. */

import type { SourceFile } from "./case.js";

/** The directory that the edit is applied in. */
export const ROOT = "/project";

/** Without `.` and empty names. */
export function plain(path: string): string {
  return path.replace(/(?<=^|\/)\.?(\/|$)/g, "").replace(/\/$/, "");
}

/** From the root, by `..` if it lies outside. */
export function fromRoot(absolute: string): string {
  if (absolute === ROOT) return ".";
  return absolute.startsWith(`${ROOT}/`) ? absolute.slice(ROOT.length + 1) : `..${absolute}`;
}

export interface PathFault {
  words: string;
  /** No directory could hold such files. */
  stopsRun: boolean;
}

/** For each file its fault, if it has one. */
export function pathFaults(files: SourceFile[]): (PathFault | undefined)[] {
  const paths = files.map(({ path }) => plain(path));
  const stop = (words: string): PathFault => ({ words, stopsRun: true });
  return files.map(({ path: written, text }, index) => {
    const path = plain(written);
    if (!written) {
      const words = "This file has no path, so the edit cannot find it.";
      return text ? { words, stopsRun: false } : undefined;
    }
    if (!path || written.startsWith("/") || path.split("/").includes(".."))
      return stop(`Give a path from ${ROOT}, without “..” or a first “/”.`);
    if (paths.some((other, at) => other === path && at !== index))
      return stop("Another file has this path too.");
    if (paths.some((other) => other.startsWith(`${path}/`)))
      return stop("Another file needs this path for a directory.");
    return undefined;
  });
}

/** The files that exist before the edit. */
export function placed(files: SourceFile[]): Map<string, string> {
  return new Map(files.filter(({ path }) => path).map(({ path, text }) => [plain(path), text]));
}
