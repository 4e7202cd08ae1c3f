"""The rules that bind every way of moving a medicine, its ledger, and its identity."""
