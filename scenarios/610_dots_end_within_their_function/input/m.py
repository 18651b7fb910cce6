def load():
    connect()
    send(1)

def peek():
    send(1)
