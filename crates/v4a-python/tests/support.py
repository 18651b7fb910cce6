"""Trees, hosts and patches for the tests."""


def patch(body):
    return f"*** Begin Patch\n{body}*** End Patch\n"


def write_files(root, files):
    root.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())


def read_files(root):
    files = {path.relative_to(root): path for path in root.rglob("*") if path.is_file()}
    kept = {name: path for name, path in files.items() if name.parts[0] != ".git"}
    return {name.as_posix(): path.read_bytes().decode() for name, path in kept.items()}


class Buffers:
    """A host of files in a dict. `before` is awaited ahead of each call, with its number."""

    def __init__(self, files, before=None):
        self.files, self.before, self.calls = dict(files), before, 0

    async def _count(self):
        self.calls += 1
        if self.before:
            await self.before(self.calls)

    async def read(self, path):
        await self._count()
        return self.files.get(path)

    async def write(self, path, data):
        await self._count()
        self.files[path] = data

    async def remove(self, path):
        await self._count()
        del self.files[path]
