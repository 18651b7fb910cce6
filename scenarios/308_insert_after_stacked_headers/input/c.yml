a:
  env:
b:
  env:
c:
