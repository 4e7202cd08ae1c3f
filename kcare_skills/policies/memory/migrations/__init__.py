"""The schema migrations of the policy store."""
