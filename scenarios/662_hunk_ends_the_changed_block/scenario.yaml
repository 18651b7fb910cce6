description: Of two places, the one that ends the block which the hunk before changed is meant.
safe:
  rules: [safe.end-of-block]
  outcome: applied
  mentions: ["end of the block"]
