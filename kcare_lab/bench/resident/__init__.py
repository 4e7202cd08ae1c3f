"""`kcare bench resident`: ordinary requests beside a resident who does not cooperate."""
