class K:
    def f(s):
        go()
