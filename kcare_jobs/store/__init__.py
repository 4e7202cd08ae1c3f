"""The job database. Each change is one transaction, and writers run one at a time."""
