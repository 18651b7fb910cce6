a:
  env:
b:
  env:
    K: v
c:
