"""The monitor's own perception, from the sensors and the site file alone.

It uses no other node's beliefs.
"""
