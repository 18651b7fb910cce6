description: A blank line under the marker is no hunk, and so no anchor.
safe:
  rules: [safe.idle-lines]
  outcome: applied
