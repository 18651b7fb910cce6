description: A write joins the file's own lines with a backslash and n.
safe:
  rules: [safe.escaped-line-breaks]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
