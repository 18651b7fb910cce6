func find() {
	if open {
		connect()
		run()
	}
}
