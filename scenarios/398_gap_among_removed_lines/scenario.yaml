description: A line that lies between two removed ones is neither kept nor removed unasked.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
  mentions: ["scale.tare()"]
