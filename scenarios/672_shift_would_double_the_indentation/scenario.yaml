description: Added lines that are right as written would land too deep under the shift of the context.
safe:
  rules: [safe.allowed-depth]
  outcome: refused
  tree: unchanged
