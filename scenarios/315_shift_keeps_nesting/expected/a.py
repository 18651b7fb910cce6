class K:
    def f(s):
        if s:
            go()

        end()
