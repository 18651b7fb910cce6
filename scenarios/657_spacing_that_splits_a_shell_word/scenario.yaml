description: In a shell script, a space between words matters.
safe:
  rules: [safe.inner-spacing, safe.language]
  outcome: refused
  tree: unchanged
