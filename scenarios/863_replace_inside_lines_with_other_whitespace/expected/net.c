int n = cast(net, 
		fathoms, tide);
