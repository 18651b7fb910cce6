struct page {
	int page_id;
	int page_size;
};

struct book {
	int book_id;
	int book_size;
};

struct shelf {
	int shelf_id;
	int shelf_size;
};

int count_books(void);
