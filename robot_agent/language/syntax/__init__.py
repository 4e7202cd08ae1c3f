"""From words to clauses, for both word orders."""
