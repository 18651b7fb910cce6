description: A link to itself is an error, not a hang.
rules: [files.links]
entries:
  loop: { link: "loop" }
codex:
  outcome: refused
  entries:
    loop: { link: "loop" }
  mentions: ["Failed to read file to update"]
safe:
  outcome: refused
  tree: unchanged
