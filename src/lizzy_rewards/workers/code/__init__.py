"""Running untrusted Python: on WebAssembly, in bubblewrap, or at a SandboxFusion service."""
