mix()

bake()
