def run():
    step()
    wait()
    step()
