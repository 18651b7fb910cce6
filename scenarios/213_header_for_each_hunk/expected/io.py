def load():
    return {}

def save():
    return True
