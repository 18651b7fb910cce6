void first(void)
{
	lock();
	work();
}
void second(void)
{
	lock();
}
