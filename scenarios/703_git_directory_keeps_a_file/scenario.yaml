description: A directory with a file that the diff does not know stays.
safe:
  rules: [safe.at-once]
  outcome: refused
  tree: unchanged
  mentions: ["is a directory"]
