SELECT name, length, digest FROM numbered_files
