func a() {
	one()
}
func b() {
}
