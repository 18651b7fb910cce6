description: A context line that stands elsewhere in the file is not a misquotation.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
