description: git names each file once, so the first of two diffs of one file is a quote.
safe:
  rules: [safe.mail-quote]
  outcome: refused
  tree: unchanged
