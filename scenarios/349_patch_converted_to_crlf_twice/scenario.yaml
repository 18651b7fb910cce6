description: Two carriage returns before a line feed are both part of the ending.
rules: [format.crlf]
codex:
  outcome: applied
safe:
  outcome: applied
