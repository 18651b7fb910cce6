description: Envelopes in fences of their own run in order as one patch.
safe:
  rules: [safe.envelope]
  outcome: applied
