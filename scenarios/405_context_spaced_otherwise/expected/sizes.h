#define SMALL    120
#define MEDIUM   200
#define TALL 250
#define LARGE    300
