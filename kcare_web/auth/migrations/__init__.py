"""The schema migrations of the accounts' database."""
