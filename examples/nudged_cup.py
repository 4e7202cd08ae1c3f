"""The cup is nudged while the arm reaches for it, and the gripper follows it."""

import asyncio

import kcare


async def main() -> None:
    async with kcare.Robot(lockstep=True) as robot:
        await robot.move("table")
        grasp, reaching = robot.pick("cup"), asyncio.Event()
        grasp.on("reaching", lambda _: reaching.set())
        grasp.on("moved", lambda name: print(f"The {name} has moved."))
        await reaching.wait()
        await robot.nudge("cup", x=-0.08)
        print((await grasp).message)


asyncio.run(main())
