description: A closing tag that the text opens is its own.
safe:
  rules: [safe.closing-tags]
  outcome: applied
