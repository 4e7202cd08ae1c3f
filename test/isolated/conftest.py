"""Tests for a network namespace of their own, which `make test-full` makes."""

import contextlib

import psutil
import pytest

from support.ros_graph import LiveGraph, private_domain


@pytest.fixture(autouse=True)
def _only_loopback():
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    assert up == {"lo"}, "run these by `make test-full`"


@pytest.fixture
def connect():
    """Makes a Live for a namespace. All are on one domain."""
    with private_domain() as domain, contextlib.ExitStack() as stack:
        yield lambda space="": stack.enter_context(contextlib.closing(LiveGraph(domain, space)))
