if wet:
    wait()
else:
    mow()
