site: pages
	render pages
