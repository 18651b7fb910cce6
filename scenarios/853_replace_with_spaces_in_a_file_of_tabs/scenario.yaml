description: Spaces in both texts become the tabs of the file.
safe:
  rules: [replace.reindent]
  outcome: applied
