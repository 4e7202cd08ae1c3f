"""Persistent jobs: the queue, routines, goal graphs and the fleet of robots that shares them."""
