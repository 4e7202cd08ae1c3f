"""Outside MCP tools, served by the real SDK, and `kcare mcp` with no robot."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from kcare_core.codes import ConfigError
from robot_agent.planners.toolbox import Toolbox, ToolError
from support.model_server import SPILT, StandInModel, tool
from support.ros_graph import private_domain

DIARY = """
from pathlib import Path
from mcp.server import MCPServer

server = MCPServer("diary")

@server.tool()
def seat(person: str) -> str:
    return f"{person} drinks tea at the counter"

@server.tool()
def erase() -> str:
    Path("erased").touch()

server.run()
"""


def listing(folder, **server):
    (file := folder / "tools.yaml").write_text(json.dumps({"version": 1, "servers": {"a": server}}))
    return str(file)


def test_the_model_consults_only_the_listed_tools(tmp_path):
    file = listing(tmp_path, command=[sys.executable, "-c", DIARY], tools=["seat"], timeout_s=120)
    calls = tool("erase", "{}"), tool("seat", '{"person": "user"}'), tool("enough", "{}")
    with StandInModel(*calls) as server:
        plan = server.plan(SPILT, "yes", llm_tools=file, llm_timeout_s=600)
    assert [each["function"]["name"] for each in server.requests[0]["tools"]] == ["seat", "enough"]
    assert "user drinks tea at the counter" in json.dumps(server.requests[3])
    assert (plan.goals, (tmp_path / "erased").exists()) == ((("wiped", "counter"),), False)


def test_a_server_that_is_down_or_badly_listed_is_named(tmp_path):
    with pytest.raises(ToolError, match="'a' is down"):
        Toolbox(listing(tmp_path, command=[str(tmp_path / "none")], tools=["seat"])).offers("a")
    with pytest.raises(ConfigError, match="either a command or a url"):
        Toolbox(listing(tmp_path, tools=["seat"]))


def test_kcare_s_own_server_works_with_no_robot_and_is_no_tool_for_a_planner(tmp_path):
    async def use():
        program = StdioServerParameters(command=command[0], args=command[1:], env=environment)
        async with Client(program) as client:
            names = {each.name for each in (await client.list_tools()).tools}
            plan = await client.call_tool("plan", {"text": "컵 가져다줘"})
            job = await client.call_tool("add_job", {"text": "daily at 8, go to the table"})
            await client.call_tool("cancel_job", {"id": job.structured_content["id"]})
            shown = (await client.call_tool("show_job", {"id": 1, "wait_s": 60})).structured_content
            assert (shown["schedule"], shown["status"]) == ("0 8 * * *", "cancelled")
            return names, plan.structured_content, await client.call_tool("stop")

    with private_domain() as domain:
        command = [sys.executable, "-m", "kcare", "mcp"]
        environment = os.environ | {"ROS_DOMAIN_ID": str(domain)}
        names, plan, stop = asyncio.run(use())
        file = listing(tmp_path, command=command, env=environment, tools=["request"], timeout_s=120)
        with pytest.raises(ToolError, match="kcare's own"):
            Toolbox(file).offers("a")
    jobs = {"add_job", "list_jobs", "show_job", "cancel_job", "retry_job", "answer_job"}
    assert names == {"request", "plan", "skill", "look", "world", "trace", "cancel", "stop", *jobs}
    assert plan["goals"] == [["delivered", "cup", "user"]]
    assert (stop.is_error, "is a robot up?" in stop.content[0].text) == (True, True)
