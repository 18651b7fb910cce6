description: Context that resembles nothing in the file is not a misquote.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
