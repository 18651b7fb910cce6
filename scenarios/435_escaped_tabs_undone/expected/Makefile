site: pages
	render --fast pages
