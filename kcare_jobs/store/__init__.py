"""The database. Each change is one transaction, and those take turns."""
