class K:
    def get(self):
        pass
    def put(self, v):
        pass
