/** Finds the package that holds this platform's addon and programs. */

/** Only loading the addon tells which C library is in use, so on Linux both packages are tried. */
export function fromPlatformPackage<T>(file: string, use: (specifier: string) => T): T {
  const name = `@v4a/${process.platform}-${process.arch}`;
  const names = process.platform === "linux" ? [`${name}-gnu`, `${name}-musl`] : [name];
  const reasons = names.map(() => "");
  for (const [index, each] of names.entries()) {
    try {
      return use(`${each}/${file}`);
    } catch (error) {
      reasons[index] = String(error).split("\n")[0] ?? "";
    }
  }
  throw new Error(
    `the optional dependency ${names.join(" or ")} did not load (${reasons.join("; ")}). ` +
      "Install v4a with its optional dependencies, and leave it out of a bundle",
  );
}
