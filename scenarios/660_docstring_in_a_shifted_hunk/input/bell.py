class Bell:
    def ring(self):
        self.swing()
