description: The hunk omits an empty line between its context lines.
codex:
  rules: [match.not-found]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nimport os\ndef main():\n    run(1)\n"
safe:
  rules: [safe.blank-context]
  outcome: applied
  tree: expected-safe
