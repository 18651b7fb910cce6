// top
using A;
