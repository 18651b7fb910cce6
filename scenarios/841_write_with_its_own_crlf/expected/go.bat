cd bin
start
