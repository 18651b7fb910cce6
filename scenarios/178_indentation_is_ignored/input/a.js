{
		debug();
}
