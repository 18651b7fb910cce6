description: A context line that the hunk leaves out stays in the file.
safe:
  rules: [safe.skipped-context]
  outcome: applied
