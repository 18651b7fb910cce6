description: Added lines could go above or below the line that the hunk leaves out.
safe:
  rules: [safe.unclear-gap]
  outcome: refused
  tree: unchanged
  mentions: ["scale.tare()"]
