description: An Update of a FIFO is refused.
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
