description: Each of the stacked headers must be found.
safe:
  rules: [safe.header-missing]
  outcome: refused
  mentions: ["class Disk:"]
