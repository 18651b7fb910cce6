def f():
    a()
    c()
    z()
