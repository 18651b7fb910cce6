description: A text with another word is not forgiven, and the error shows the nearest text.
safe:
  rules: [replace.not-found]
  outcome: refused
  tree: unchanged
  mentions: ["take cards on Sundays"]
