"""A grasp with a monitor beside it: if the cup slips, tell the user and try once more."""

import asyncio

import kcare


async def main() -> None:
    async with kcare.Robot(lockstep=True) as robot:
        await robot.move("table")
        for _ in range(2):
            grasp = robot.pick("cup")
            grasp.on("slipped", lambda name: print(f"The {name} slipped."))
            grasp.on("moved", lambda name: print(f"The {name} moved."))
            try:
                print((await grasp).message)
                break
            except kcare.Failure as failure:
                if failure.code is not kcare.Code.DROPPED:
                    raise
        print(robot.world.get("cup", max_age=30))


asyncio.run(main())
