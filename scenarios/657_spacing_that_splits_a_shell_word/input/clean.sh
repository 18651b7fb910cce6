rm -r build /cache
echo cleaned
