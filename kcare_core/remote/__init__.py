"""The protocols of remote policies and simulators."""
