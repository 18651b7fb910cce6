description: Only the new text is escaped, and it joins the old text's lines.
safe:
  rules: [safe.escaped-line-breaks]
  outcome: refused
  tree: unchanged
  mentions: ["escaped"]
