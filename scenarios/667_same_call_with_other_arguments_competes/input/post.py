class Post:
    def send(self, letter):
        if letter.urgent:
            return self.stamp_express(letter)

    def file(self, letter):
        return self.stamp_express(letter, 2)
