// Session as a command for the conformance runner.
const { readFileSync } = require("node:fs");

const { PatchError, Session } = require("v4a");

const [REFUSED, CRASHED] = [1, 70];

async function main() {
  const patch = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(0));
  await new Session(".", { profile: process.env.V4A_PROFILE }).apply(patch);
}

main().catch((error) => {
  console.error(error);
  const isRefusal =
    error instanceof PatchError || error.code === "ERR_ENCODING_INVALID_ENCODED_DATA";
  process.exitCode = isRefusal ? REFUSED : CRASHED;
});
