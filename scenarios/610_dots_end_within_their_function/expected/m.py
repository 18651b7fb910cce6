def load():
    connect()
    send(2)

def peek():
    send(1)
