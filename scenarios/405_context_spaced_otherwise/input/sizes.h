#define SMALL    120
#define MEDIUM   200
#define LARGE    300
