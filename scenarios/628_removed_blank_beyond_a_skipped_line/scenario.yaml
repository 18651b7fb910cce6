description: A removed blank line at the hunk's end may be the one beyond a line that the hunk skips.
safe:
  rules: [safe.blank-context]
  outcome: refused
  mentions: ["blank lines differ"]
