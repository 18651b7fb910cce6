all: 
	cc main.c  
   
