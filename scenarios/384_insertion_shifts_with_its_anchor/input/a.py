class Job:
    def run(self):
        work()
