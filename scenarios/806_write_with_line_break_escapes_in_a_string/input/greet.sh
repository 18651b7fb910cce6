echo hello
echo goodbye
