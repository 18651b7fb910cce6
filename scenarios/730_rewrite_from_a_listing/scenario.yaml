description: A rewrite whose lines all carry a listing's numbers is refused.
safe:
  rules: [safe.tool-output]
  outcome: refused
  tree: unchanged
  mentions: ["line number"]
