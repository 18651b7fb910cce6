description: A hunk may quote the garbled text that it repairs.
safe:
  rules: [safe.mojibake]
  outcome: applied
