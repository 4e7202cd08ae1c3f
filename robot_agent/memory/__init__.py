"""What the agent keeps between requests, and across its restarts."""
