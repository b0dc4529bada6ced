"""Links rule code with the kernel and runs it, on CPython or as WebAssembly."""
