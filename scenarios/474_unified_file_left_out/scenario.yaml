description: A recursive diff names a file that it does not show.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["lid.txt"]
