description: Even with their prefix, the tags of a tool call are not the end of a file.
safe:
  rules: [safe.closing-tags]
  outcome: refused
  tree: unchanged
