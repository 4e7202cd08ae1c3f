"""Accounts, roles, the control lock and the audit log."""
