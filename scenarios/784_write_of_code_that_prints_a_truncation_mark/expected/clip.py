def clip(text):
    return text[:80] + "... [truncated]"
