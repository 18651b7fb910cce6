def f():
    a()
    b()
    z()
