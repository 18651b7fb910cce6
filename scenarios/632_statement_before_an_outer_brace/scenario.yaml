description: A brace that may have lost a level does not put a method's statement into its class.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
  mentions: ["line 4"]
