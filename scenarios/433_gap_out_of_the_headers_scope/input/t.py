def one():
    table = make_table()
    check(table)

def two():
    step = 1
    size = 2
    tail = 3
    run()
