"""The versions of the accounts' database."""
