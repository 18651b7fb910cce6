description: A new file gets the mode that the diff gives it.
unix_only: true
safe:
  rules: [safe.unified-diff]
  outcome: applied
  entries:
    "go.sh": { mode: "755" }
