description: A Delete in an existing directory a does not fall on the file above.
safe:
  rules: [safe.path-git-prefix]
  outcome: refused
  tree: unchanged
