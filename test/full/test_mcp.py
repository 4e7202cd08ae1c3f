"""The SDK's own client, against `kcare mcp` and a robot on the graph."""

import asyncio
import json
import sys

import anyio
from mcp import Client, StdioServerParameters

from support.lockstep import HOME, changed


def test_a_request_is_run_and_others_are_cancelled(live, tmp_path):
    async def use():
        options = {"args": ["-m", "kcare", "mcp"], "env": live.environment}
        async with Client(StdioServerParameters(command=sys.executable, **options)) as client:
            told = []

            async def note(_count, _total, message):
                told.append(message)

            async def call(name, /, **arguments):
                result = await client.call_tool(name, arguments, progress_callback=note)
                assert not result.is_error, result
                return result.structured_content or result.content

            async def driving(text):
                work = asyncio.create_task(call("request", text=text))
                await asyncio.to_thread(live.until_driving)
                return work

            assert (await call("request", text="pick up the cup"))["status"] == "succeeded"
            assert any(message.startswith("pick cup") for message in told)
            assert (await call("trace"))["outcome"] == "succeeded"
            places = {each["name"]: each["place"] for each in (await call("world"))["objects"]}
            assert places["cup"] == "gripper"
            picture, marks = await call("look")
            assert (picture.mime_type, "marks" in json.loads(marks.text)) == ("image/jpeg", True)

            work = await driving("go to the counter")
            await call("cancel")
            assert ((await work)["status"], live.at_rest()) == ("cancelled", True)

            (await driving("go to the counter")).cancel()  # By the protocol's notification.
            with anyio.fail_after(60):
                while (run := (await call("world"))["run"])["state"] != "ended":
                    pass
            assert (run["code"], live.at_rest()) == ("cancelled", True)

            await call("stop")
            assert (await call("skill", name="move", inputs="table"))["code"] == "estop"

    live.up("--site", changed(HOME, tmp_path, privacy={"images_to": ["mcp"]}))
    asyncio.run(use())
    truth, harm = live.verdict()
    assert (("holding", "cup") in truth, harm) == (True, [])
