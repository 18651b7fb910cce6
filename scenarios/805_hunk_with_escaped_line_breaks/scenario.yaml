description: An added line joins the removed ones with a backslash and n.
safe:
  rules: [safe.escaped-line-breaks]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
