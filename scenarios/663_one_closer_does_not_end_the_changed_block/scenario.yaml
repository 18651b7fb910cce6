description: One quoted line is too little to be known for the end of the block.
safe:
  rules: [safe.end-of-block]
  outcome: refused
  tree: unchanged
