"""The `mcp` command."""

from argparse import Namespace

from kcare.api.connecting import connect_to_graph
from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare.mcp_server import make_server
from kcare.wiring.environment import domain_id, namespace
from kcare_core.codes import Code


def serve(arguments: Namespace, output: Output) -> Report:
    """Serve the robot's tools over MCP, on stdio."""
    settings, *_ = setup_of(arguments).resolved(), domain_id(), namespace()
    output.yield_stdout()
    make_server(connect_to_graph(), settings).run()
    return Report(Code.OK, "")
