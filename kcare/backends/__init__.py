"""Nodes that join kcare to outside systems: a robot's own drivers, Nav2 and MoveIt."""
