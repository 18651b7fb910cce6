class Bell:
    def ring(self):
        """Rings once.

        It is loud.
        """
        self.swing()
