description: A function of another name is no misquote.
safe:
  rules: [safe.another-name]
  outcome: refused
  tree: unchanged
  mentions: ["handle_post"]
