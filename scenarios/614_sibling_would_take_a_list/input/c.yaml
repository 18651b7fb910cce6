hosts:
- alpha
- beta
