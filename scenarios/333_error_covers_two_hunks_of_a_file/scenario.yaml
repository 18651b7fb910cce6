description: Every failing hunk of one file is reported.
safe:
  rules: [safe.errors]
  outcome: refused
  mentions: ["host = \"0.0.0.0\"", "timeout = 30"]
