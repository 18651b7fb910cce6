mix()
bake()
