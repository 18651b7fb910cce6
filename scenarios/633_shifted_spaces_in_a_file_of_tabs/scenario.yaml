description: A shifted hunk at the margin does not bring spaces into a file that indents with tabs.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
  mentions: ["how to indent"]
