func a() {
	two()
}
func b() {
	three()
}
