class Post:
    def send(self, letter):
        if letter.urgent:
            return self.stamp_express(letter) + 1

    def file(self, letter):
        return self.stamp(letter)
