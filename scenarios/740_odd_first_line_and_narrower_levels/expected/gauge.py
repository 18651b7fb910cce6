class Gauge:
    """Reads a tide gauge.
    """

    def __init__(self, port, baud):
        self.port = port.open(baud)

    def read(self):
        return self.port.read()

    def close(self):
        self.port.close()
