description: Delete then Add brings a line back with escaped quotes.
safe:
  rules: [safe.garbled-rewrite]
  outcome: refused
  tree: unchanged
