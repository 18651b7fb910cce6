description: The file proves that both texts have escaped line breaks.
safe:
  rules: [replace.garbled]
  outcome: applied
