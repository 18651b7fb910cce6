setup()

run()
if again:
    setup()
    run()
