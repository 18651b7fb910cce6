description: Entities are not undone in a whole line whose new text is already there.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
