description: The .git of a nested repository is guarded too.
entries:
  vendor/lib/.git/HEAD: { text: "ref\n" }
safe:
  rules: [safe.git]
  outcome: refused
  entries:
    vendor/lib/.git/HEAD: { text: "ref\n" }
  mentions: [".git"]
