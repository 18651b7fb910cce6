description: A line that the delete quotes has changed.
safe:
  rules: [safe.quoted-delete]
  outcome: refused
  tree: unchanged
  mentions: ["pot.txt"]
