description: In UTF-8 no ASCII byte is a part of another character.
safe:
  rules: [replace.half-character]
  outcome: applied
