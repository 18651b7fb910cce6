description: A context line that occurs elsewhere in the file is not a misquotation.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
