description: A new file ends in tags that close the tool call.
safe:
  rules: [safe.closing-tags]
  outcome: refused
  tree: unchanged
