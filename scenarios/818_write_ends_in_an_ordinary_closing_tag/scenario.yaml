description: A fragment may close an element that is no part of a tool call.
safe:
  rules: [safe.closing-tags]
  outcome: applied
