"""Parsing of an order's text into the fields of a job."""
