"""Parsers from words to clauses, for verb-first and verb-last languages."""
