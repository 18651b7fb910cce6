description: UTF-8 was read as Windows-1252 throughout the hunk.
safe:
  rules: [safe.mojibake]
  outcome: applied
