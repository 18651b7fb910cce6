class Job:
    def run(self):
        prepare()
        work()
