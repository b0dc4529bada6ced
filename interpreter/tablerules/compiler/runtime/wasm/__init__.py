"""The integer subset to WebAssembly: read into a tree, optimise, emit, run. Only `host` needs wasmtime."""
