def run():
    if ready:
        x = 2
    y = 3
