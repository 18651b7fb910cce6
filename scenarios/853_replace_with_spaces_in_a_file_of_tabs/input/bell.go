func ring() {
	if ready {
		pull()
	}
}
