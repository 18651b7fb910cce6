begin()
# rest of the file is unchanged
