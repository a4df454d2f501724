"""The value network: its inputs, its weights and their file, and its forward pass."""
