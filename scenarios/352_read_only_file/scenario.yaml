description: A file that nobody may write is not updated, even by root.
rules: [difference.read-only]
entries:
  lock.txt: { mode: "444" }
codex:
  outcome: refused
  entries:
    lock.txt: { mode: "444" }
safe:
  outcome: refused
  entries:
    lock.txt: { mode: "444" }
