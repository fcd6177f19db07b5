SELECT name, length, digest, first FROM numbered_files
