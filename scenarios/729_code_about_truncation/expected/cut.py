def cut():
[line for line in truncated]
print("…9 tokens truncated…")
