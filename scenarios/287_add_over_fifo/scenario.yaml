description: An Add onto a FIFO is refused without waiting for a reader.
rules: [difference.special-file]
entries:
  pipe: { kind: fifo }
codex:
  outcome: refused
  entries:
    pipe: { kind: fifo }
safe:
  outcome: refused
  tree: unchanged
