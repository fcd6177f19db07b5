SELECT {cells} FROM {source}
