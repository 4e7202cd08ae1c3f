"""The policies that come with kcare, each beside its card."""
