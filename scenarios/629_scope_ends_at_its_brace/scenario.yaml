description: Preprocessor lines after a closing brace do not carry the header's scope on to a twin.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
  mentions: ["line 2"]
