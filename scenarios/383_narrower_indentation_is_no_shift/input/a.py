def run():
    if ready:
        x = 1
