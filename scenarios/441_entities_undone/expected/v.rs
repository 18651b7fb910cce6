fn names(all: &Db) -> Vec<String> {
    load()
}
