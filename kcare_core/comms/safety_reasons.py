"""The reasons and warnings of the safety monitor that other nodes act on."""

LYING, PRESSED = "someone may be lying on the floor", "something presses on the arm"
"""Warnings under which the robot should stay where it is."""
CALLED_OUT = "someone called out to stop"
ASSISTING = "it moves slowly after a call for help"
CAUGHT = "the load is caught on something, such as a cable"
TOO_HEAVY = "the load is too heavy"
STALLED = "the base was driven and got nowhere"
