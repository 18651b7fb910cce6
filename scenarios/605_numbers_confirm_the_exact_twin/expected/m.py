def load():
    fetch(address)
    parse(2)
    release(handle)

def peek():
    fetch(address)
    decode()
    release(handle)
