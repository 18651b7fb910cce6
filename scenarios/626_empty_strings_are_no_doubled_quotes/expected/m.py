join("", "")
split("", "")
