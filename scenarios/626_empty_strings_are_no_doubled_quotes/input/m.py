join("", "")
