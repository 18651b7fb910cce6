description: A file that is deleted and added again keeps its mode.
entries:
  run.sh: { mode: "750" }
safe:
  rules: [safe.replaced-mode]
  outcome: applied
  entries:
    run.sh: { mode: "750" }
