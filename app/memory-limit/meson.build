# Not in a library, from which any program that calls malloc() would take it.
out_of_memory = files('out-of-memory.c')
