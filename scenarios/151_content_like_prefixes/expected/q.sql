-- new
@@version
+ 2
