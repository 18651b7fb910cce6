description: A header still serves a hunk in a later function when its own holds no rival.
safe:
  rules: [safe.doubt-scope]
  outcome: applied
