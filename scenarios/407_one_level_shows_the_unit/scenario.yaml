description: Where one level fits a shift and a unit, the steps of the file decide.
safe:
  rules: [safe.indentation]
  outcome: applied
