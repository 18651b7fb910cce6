description: Context may differ in its inner spacing, and the file keeps its own.
safe:
  rules: [safe.inner-spacing]
  outcome: applied
