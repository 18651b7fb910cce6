start() {
  if ready; then
    prepare
    cat > motd <<END
Good morning
END
    launch
  fi
}
