span_m = 4
print(span_m)
