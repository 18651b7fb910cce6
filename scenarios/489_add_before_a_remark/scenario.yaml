description: A sentence after the last line of code is not written.
safe:
  rules: [safe.add-wrapper]
  outcome: refused
  tree: unchanged
  mentions: ["remark"]
