description: An escape that occurs in the file is matched as written.
safe:
  rules: [replace.garbled]
  outcome: applied
