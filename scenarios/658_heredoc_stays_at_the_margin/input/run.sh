start() {
  if ready; then
    prepare
    launch
  fi
}
