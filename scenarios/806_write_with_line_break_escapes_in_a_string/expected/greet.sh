printf 'hello\ngoodbye\n'
