class K:
    def a(s):
        pass
    def b(s):
        ...
