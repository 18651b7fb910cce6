func ring() {
	if ready {
		pull()
		wait()
	}
}
