"""The rules that apply whenever the robot moves a medicine, and the ledger of doses."""
