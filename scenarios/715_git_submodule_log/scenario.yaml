description: git's short form of a submodule's change is refused.
safe:
  rules: [safe.unified-refusals]
  outcome: refused
  tree: unchanged
  mentions: ["submodule"]
