description: "The directory of git is named with a code point that HFS+ ignores."
safe:
  rules: [safe.git]
  outcome: refused
  tree: unchanged
