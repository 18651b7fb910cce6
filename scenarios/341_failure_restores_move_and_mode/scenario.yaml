description: A failure leaves a moved file where and as it was, and no new directory.
entries:
  go.sh: { mode: "755" }
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  entries:
    go.sh: { mode: "755" }
