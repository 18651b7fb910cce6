cd bin
start
