a:
 x:
  p:
   v: 0
b:
 w:
  p:
   v: 0
 x:
  o:
   v: 0
  p:
   v: 0
