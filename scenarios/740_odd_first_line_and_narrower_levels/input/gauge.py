class Gauge:
    """Reads a tide gauge.
    """

    def __init__(self, port):
        self.port = port

    def read(self):
        return self.port.read()

    def close(self):
        self.port.close()
