def load():
    fetch(address)
    decode()
    release(handle)

def peek():
    fetch(address)
    parse()
    release(handle)
