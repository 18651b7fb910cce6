def run():
    first()
    last()
