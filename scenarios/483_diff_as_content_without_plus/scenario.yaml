description: A diff that lost its prefixes in an Add is not applied to the file that it names.
safe:
  rules: [safe.git-lines]
  outcome: refused
  tree: unchanged
