func half(total int) int {
	share := (total + 1) // parts
	return share / 2
}
