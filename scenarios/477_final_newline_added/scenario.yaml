description: The remark follows only the old line, so the file gains its newline.
safe:
  rules: [safe.no-newline]
  outcome: applied
