description: Dots between two pairs of at signs say nothing, and text there is a header.
safe:
  rules: [safe.closed-header]
  outcome: applied
