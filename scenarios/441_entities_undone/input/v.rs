fn names() -> Vec<String> {
    load()
}
