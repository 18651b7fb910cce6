description: A closing tag that the file opens is its own.
safe:
  rules: [safe.closing-tags]
  outcome: applied
