start()
load()
