description: A header that stops inside a word matches nothing.
rules: [difference.header-prefix]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find context 'def sav' in {{root}}/io.py\n"
safe:
  outcome: refused
  tree: unchanged
