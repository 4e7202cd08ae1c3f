"""Notices out, and requests and answers in. Other packages add channels by entry point."""

from kcare.jobs.channels.protocol import Channel, Message

__all__ = ["Channel", "Message"]
