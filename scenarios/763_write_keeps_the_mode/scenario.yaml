description: A script stays executable when it is written.
entries:
  go.sh: { mode: "755" }
safe:
  rules: [write.content]
  outcome: applied
  entries:
    go.sh: { mode: "755" }
