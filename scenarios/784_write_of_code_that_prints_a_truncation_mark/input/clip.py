def clip(text):
    return text
