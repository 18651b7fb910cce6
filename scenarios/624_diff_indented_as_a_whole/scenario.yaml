description: The diff is a code block of Markdown, made by indenting it.
safe:
  rules: [safe.named-causes]
  outcome: refused
  tree: unchanged
  mentions: ["indented"]
