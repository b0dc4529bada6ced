"""A checked ruleset to a state layout and rule code; the integer subset to WebAssembly."""
