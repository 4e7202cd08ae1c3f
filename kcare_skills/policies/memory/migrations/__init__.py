"""The formats of the policy store."""
