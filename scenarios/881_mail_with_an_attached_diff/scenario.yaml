description: The output of git format-patch --attach is refused by name.
safe:
  rules: [safe.mail-attachment]
  outcome: refused
  tree: unchanged
  mentions: ["attachment"]
