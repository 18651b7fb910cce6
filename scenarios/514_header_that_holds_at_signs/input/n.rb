x
if @@on
  x
end
