"""Where a gripper can hold an upright shape."""

import math

from kcare_core.comms.messages import Grasp
from kcare_core.config.robot import Gripper
from kcare_core.config.site import Appearance
from kcare_core.geometry import Array
from vision_bridge.fit import Fit

FROM_ABOVE, FROM_THE_SIDE = math.pi / 2, math.pi / 6
LIP_M = 0.0015
"""A suction cup stops this far short of what it is to take."""
SPARE_OPENING_M = 0.012
DEPTH_M, PALM_ROOM_M = 0.038, 0.015
"""How far below an object's top the fingers take it, if that leaves this room above it."""
ABOVE_CENTRE = 0.15
"""Held this share of its slenderness above its centre, a load hangs and does not keel over."""
LOWEST_M, LOWEST_FROM_THE_SIDE_M = 0.0125, 0.03
"""How near the tool's centre may come to what the object stands on."""


def grasps_of(fit: Fit, look: Appearance, gripper: Gripper, open_top: bool) -> tuple[Grasp, ...]:
    """Best first: from above, across the narrow way. A round object can be taken sideways too."""
    x, y, z = fit.centre.tolist()
    depth, width, height = look.size
    if gripper.sucks:
        top = Grasp((x, y, z + height / 2 + LIP_M), FROM_ABOVE, 0.0, True, gripper.sealed)
        return () if open_top else (top,)
    down = min(DEPTH_M, gripper.finger_length - PALM_ROOM_M)
    above = (x, y, max(z + height / 2 - down, z - height / 2 + LOWEST_M))
    if look.shape == "box":
        sides = sorted([(width, fit.yaw), (depth, fit.yaw + math.pi / 2)])
        grasps = [Grasp(above, FROM_ABOVE, yaw, False, across) for across, yaw in sides]
    else:
        grasps = [Grasp(above, FROM_ABOVE, 0.0, True, width)]
        if height / 2 >= LOWEST_FROM_THE_SIDE_M:
            grasps.append(
                Grasp((x, y, z + ABOVE_CENTRE * (height - width)), FROM_THE_SIDE, 0.0, True, width)
            )
    return tuple(grasp for grasp in grasps if grasp.width <= gripper.max_width - SPARE_OPENING_M)


def pinched(fingers: Array, like: Grasp, gripper: Gripper) -> Grasp | None:
    """A detector's grasp, from its two fingers (2, 3), at the height of one of our own."""
    (x, y), (dx, dy) = fingers[:, :2].mean(axis=0).tolist(), (fingers[1] - fingers[0])[:2].tolist()
    if not 0 < (width := math.hypot(dx, dy)) <= gripper.max_width - SPARE_OPENING_M:
        return None
    return Grasp((x, y, like.position[2]), FROM_ABOVE, math.atan2(dx, -dy), False, width)
