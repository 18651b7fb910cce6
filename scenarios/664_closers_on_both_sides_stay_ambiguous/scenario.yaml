description: Brackets on both sides of a change are what a diff quotes at the end of any block.
safe:
  rules: [safe.end-of-block]
  outcome: refused
  tree: unchanged
