import contextlib

import pytest

from support.ros_graph import LiveGraph, private_domain


@pytest.fixture
def live():
    with private_domain() as domain, contextlib.closing(LiveGraph(domain)) as made:
        yield made


@pytest.fixture(scope="class")
def running(tmp_path_factory):
    """One robot for several tests, each of which leaves it working."""
    with private_domain() as domain, contextlib.closing(LiveGraph(domain)) as made:
        made.environment["KCARE_HOME"] = str(tmp_path_factory.mktemp("kcare-home"))
        made.up()
        yield made
