"""Published models: finding their files, and running their weights with no PyTorch."""
