int n = cast(net, 
		depth, tide);
