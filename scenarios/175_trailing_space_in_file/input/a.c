int a; 	
int b;
