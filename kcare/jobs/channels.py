"""The public names with which another package adds a chat channel."""

from kcare_jobs.channels.protocol import Channel, Message

__all__ = ["Channel", "Message"]
