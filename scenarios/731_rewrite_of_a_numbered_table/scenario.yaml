description: A file whose lines were numbered may stay so.
safe:
  rules: [safe.tool-output]
  outcome: applied
