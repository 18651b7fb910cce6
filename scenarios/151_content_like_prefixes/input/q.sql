-- old
@@version
+ 1
