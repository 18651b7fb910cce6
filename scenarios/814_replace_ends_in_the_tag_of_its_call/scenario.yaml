description: A new text ends in a tag that closes the tool call's argument.
safe:
  rules: [safe.closing-tags]
  outcome: refused
  tree: unchanged
