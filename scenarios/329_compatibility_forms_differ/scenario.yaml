description: A ligature is not its letters, since only NFC is applied.
safe:
  rules: [safe.nfc, safe.removed-lines]
  outcome: refused
