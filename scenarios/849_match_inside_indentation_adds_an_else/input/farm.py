if wet:
    wait()
