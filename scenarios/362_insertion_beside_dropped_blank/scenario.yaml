description: Added lines that could go above or below a dropped blank line are refused.
safe:
  rules: [safe.blank-context]
  outcome: refused
