description: A control character in the last path stops the first operation too.
rules: [difference.control-in-path]
codex:
  outcome: refused
safe:
  outcome: refused
