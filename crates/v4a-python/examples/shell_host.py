"""Patches files that only a shell can reach, as in a container or over SSH.

python shell_host.py /workspace docker exec -i my-container < change.patch
"""

import asyncio
import sys
from collections.abc import Sequence

import v4a

MISSING, DIRECTORY = 44, 45

# Each script gets the root as $1 and the path as $2, so neither is ever read as shell syntax.
# A link could lead out of the root, and a session cannot see links, so the host refuses them.
ENTER = """
cd "$1" && f=./$2 && p=$f || exit
while [ "$p" != . ]; do
    if [ -L "$p" ]; then echo "$p is a symbolic link" >&2; exit 1; fi
    p=${p%/*}
done
"""
READ = f"""
[ -e "$f" ] || exit {MISSING}
[ -d "$f" ] && exit {DIRECTORY}
[ -f "$f" ] || {{ echo "not a regular file" >&2; exit 1; }}
cat "$f"
"""
# The file is replaced in one step, keeps its mode, and only if all $3 bytes have arrived.
WRITE = """
set -e
mkdir -p "${f%/*}"
t=${f%/*}/.v4a-swap-$$
trap 'rm -f "$t"' EXIT
if [ -d "$f" ]; then find "$f" -depth -type d -exec rmdir {} +; fi
if [ -f "$f" ]; then cp -p "$f" "$t"; fi
cat > "$t"
[ $(wc -c < "$t") -eq "$3" ]
mv -f "$t" "$f"
"""
REMOVE = 'rm "$f"'


class ShellHost:
    """Runs ``sh`` after ``prefix``, which must pass its arguments on unchanged."""

    def __init__(self, root: str, prefix: Sequence[str] = ()) -> None:
        self.root, self.prefix = root, prefix

    async def read(self, path: str) -> bytes | None:
        try:
            return await self._run(READ, path)
        except FileNotFoundError:
            return None

    async def write(self, path: str, data: bytes) -> None:
        await self._run(WRITE, path, data)

    async def remove(self, path: str) -> None:
        await self._run(REMOVE, path)

    async def _run(self, script: str, path: str, data: bytes = b"") -> bytes:
        running = asyncio.ensure_future(self._communicate(script, path, data))
        try:
            status, output, errors = await asyncio.shield(running)
        except asyncio.CancelledError:
            # A write that landed after the rollback would undo the rollback.
            await asyncio.wait([running])
            raise
        if status == 0:
            return output
        kind = {MISSING: FileNotFoundError, DIRECTORY: IsADirectoryError}.get(status, OSError)
        raise kind(errors.decode(errors="replace").strip() or f"exit status {status}")

    async def _communicate(self, script: str, path: str, data: bytes) -> tuple[int, bytes, bytes]:
        argv = [*self.prefix, "sh", "-c", ENTER + script, "sh", self.root, path, str(len(data))]
        pipe = asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(
                *argv, stdin=pipe, stdout=pipe, stderr=pipe
            )
        except OSError as error:
            # A missing program must not pass for a missing file.
            raise OSError(f"cannot run {argv[0]}: {error}") from error
        output, errors = await process.communicate(data)
        return await process.wait(), output, errors


if __name__ == "__main__":
    root, *prefix = sys.argv[1:]
    session = v4a.AsyncSession(ShellHost(root, prefix), root=root)
    try:
        print(asyncio.run(session.apply(sys.stdin.read())), end="")
    except v4a.PatchError as error:
        sys.exit(str(error))
