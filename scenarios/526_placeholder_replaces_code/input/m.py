start()
work()
