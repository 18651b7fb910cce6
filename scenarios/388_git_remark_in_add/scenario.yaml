description: The remark that git writes after a last line does not become content.
safe:
  rules: [safe.no-newline]
  outcome: applied
