run(2)
if late:
    run(1)
