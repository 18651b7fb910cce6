grind()
sift()
