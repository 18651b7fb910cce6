description: The header of a hunk without old lines must be found too.
codex:
  rules: [match.header, match.append]
  outcome: refused
  stdout: ""
  stderr: "Failed to find context 'class Store:' in {{root}}/io.py\n"
safe:
  rules: [safe.header-missing]
  outcome: refused
  tree: unchanged
  mentions: ["class Store:"]
