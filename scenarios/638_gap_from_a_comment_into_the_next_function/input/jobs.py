def start():
    queue.open()
    # Give the workers some time.
def stop():
    sleep(5)
    queue.close()
