description: A UTF-16 file is matched as text, and stays UTF-16.
safe:
  rules: [replace.encoding]
  outcome: applied
