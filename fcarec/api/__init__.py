"""The public verbs: the only layer that joins readers, store, lattice, methods and writers."""
