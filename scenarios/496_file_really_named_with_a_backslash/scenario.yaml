description: A file whose name has a backslash wins.
unix_only: true
entries:
  "d\\n": { text: "odd\n" }
safe:
  rules: [safe.path-backslashes]
  outcome: applied
  entries:
    "d\\n": { text: "even\n" }
