class Tea:
    def pour(self):
        pass

class Chai:
    def stir(self):
        self.spin()
