description: A removed line matches its other Unicode normal form.
safe:
  rules: [safe.nfc]
  outcome: applied
