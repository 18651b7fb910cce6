def load():
    return None

def store():
    return None
