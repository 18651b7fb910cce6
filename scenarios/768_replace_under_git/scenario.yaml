description: Edits leave .git alone, as patches do.
entries:
  .git/HEAD: { text: "ref: refs/heads/main\n" }
safe:
  rules: [edits.paths, safe.git]
  outcome: refused
  tree: unchanged
