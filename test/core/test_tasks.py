"""Tasks, on a virtual clock."""

import asyncio
import contextlib

import pytest

from kcare.wiring.virtual_time import VirtualLoop
from kcare_core.codes import Code, Failure
from kcare_core.tasks import Task, emit, in_time, priority, race, together, until_paused, within


def run(main):
    with contextlib.closing(VirtualLoop()) as loop:
        return loop.run_until_complete(main())


async def moving(log, name, seconds=100.0):
    """It takes a second to come to rest."""
    try:
        await asyncio.sleep(seconds)
        return name
    finally:
        await asyncio.sleep(1)
        log.append(name)


async def failing():
    await asyncio.sleep(1)
    raise Failure(Code.BLOCKED, "no way")


def test_a_task_is_cancelled_only_at_rest_however_often_it_is_asked():
    async def main():
        task = Task(moving(log := [], "arm"))
        await asyncio.sleep(0.1)
        for _ in range(3):
            task.cancel()
            await asyncio.sleep(0.1)
            assert (task.state, log) == ("cancelling", [])
        await task.cancel_and_wait()
        assert (task.state, log) == ("cancelled", ["arm"])

    run(main)


@pytest.mark.parametrize("ending", ["succeeded", "failed", "cancelled"])
def test_a_child_never_outlives_its_parent(ending):
    log = []

    async def child():
        Task(moving(log, "grandchild"))
        await moving(log, "child")

    async def parent():
        Task(child())
        await (failing() if ending == "failed" else asyncio.sleep(5))

    async def main():
        task = Task(parent())
        await asyncio.sleep(0.5)
        with contextlib.suppress(Failure):
            await (task.cancel_and_wait() if ending == "cancelled" else task)
        assert (task.state, log) == (ending, ["child", "grandchild"])

    run(main)


def test_together_gives_every_result_and_race_the_first():
    async def main():
        assert await together(moving([], "a", 2), Task(moving([], "b", 1))) == ["a", "b"]
        assert await race(moving(log := [], "slow"), moving(log, "quick", 1)) == "quick"
        assert log == ["quick", "slow"]
        for combine in (together, race):
            with pytest.raises(Failure, match="no way"):
                await combine(moving(log := [], "other"), failing())
            assert log == ["other"]

    run(main)


def test_events_rise_and_priorities_and_pauses_descend():
    async def child():
        emit("slipped", str(priority()))
        await until_paused()
        await until_paused(False)

    async def main():
        heard = []
        task = Task(race(child()), priority=7).on("slipped", heard.append)
        with pytest.raises(Failure, match="takes no updates"):
            task.update("cup")
        task.on("update", heard.append).update("cup")
        task.pause()
        await asyncio.sleep(5)
        assert (task.state, heard) == ("paused", ["cup", "7"])
        task.resume()
        await task

    run(main)


def test_a_deadline_waits_for_a_pause_that_has_a_deadline_of_its_own():
    async def main():
        clock = asyncio.get_running_loop().time
        for pause_s, text, took_s in (
            (50, "arm did not finish in 10 s", 61),
            (900, "nobody resumed", 601),
        ):
            began, task = clock(), Task(within(moving([], "arm", 2000), 10, "arm"))
            task.pause()
            asyncio.get_running_loop().call_later(pause_s, task.resume)
            with pytest.raises(Failure, match=text):
                await task
            assert clock() - began == pytest.approx(took_s, abs=0.3)

    run(main)


@pytest.mark.parametrize("turns", range(3))
def test_a_cancel_that_comes_with_the_awaited_reply_is_not_lost(turns):
    async def main():
        reply, log = asyncio.get_running_loop().create_future(), []

        async def work():
            await in_time(reply, 5)
            await asyncio.sleep(1)
            log.append("went on")

        task = Task(work())
        await asyncio.sleep(1)
        reply.set_result(None)
        for _ in range(turns):
            await asyncio.sleep(0)
        await task.cancel_and_wait()
        return task.state, log

    assert run(main) == ("cancelled", [])


def test_work_that_is_not_in_time_has_ended_when_the_error_comes():
    async def main():
        log = []
        with pytest.raises(asyncio.TimeoutError):
            await in_time(moving(log, "late"), 2)
        return log, await in_time(moving([], "early", 1), 3)

    assert run(main) == (["late"], "early")
