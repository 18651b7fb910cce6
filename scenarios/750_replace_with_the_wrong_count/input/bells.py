ring(low)
wait()
ring(low)
