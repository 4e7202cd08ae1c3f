"""The command mux, which decides what reaches the drivers.

Time is passed in as an argument, and nothing here waits.
"""
