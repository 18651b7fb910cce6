# ‹N“®‚·‚é
start(1)
wait()
