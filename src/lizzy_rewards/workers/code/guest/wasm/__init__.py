"""What only the WebAssembly interpreter needs."""
