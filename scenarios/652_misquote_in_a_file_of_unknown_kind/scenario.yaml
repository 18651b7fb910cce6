description: The same misquote is refused where the name does not say that the file is prose.
safe:
  rules: [safe.misquoted-context, safe.language]
  outcome: refused
  tree: unchanged
