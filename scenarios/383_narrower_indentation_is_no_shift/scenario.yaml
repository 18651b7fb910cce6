description: Two spaces for four are another unit and no shift, also for added lines further left.
safe:
  rules: [safe.indentation]
  outcome: applied
