x
if @@on
  y
end
