description: ASCII that starts between characters is replaced, and the other bytes stay.
safe:
  rules: [replace.half-character, replace.encoding]
  outcome: applied
