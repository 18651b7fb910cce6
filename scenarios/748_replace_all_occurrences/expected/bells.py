ring(high)
wait()
ring(high)
