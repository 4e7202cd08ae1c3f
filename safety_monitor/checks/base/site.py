"""Check that stops the base short of the map's walls, the site's furniture and keep-out zones."""

import math

from kcare_core.config.robot import SafetyConfig
from kcare_core.geometry import Array, Pose2D
from safety_monitor.checks.bounds import Bound, at_most, short_of
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.situation import Situation

MARGIN_M, ZONE_MARGIN_M = 0.015, 0.03


def keep_to_site(
    footprint: Footprint, situation: Situation, static_map: StaticMap, safety: SafetyConfig
) -> list[Bound]:
    """Return bounds that stop the base short of walls, furniture and keep-out zones.

    A robot that is lost, or was put inside a zone, may creep.
    """
    creep = safety.creep_speed
    speeds = creep, creep, creep / footprint.reach
    if situation.lost:
        return [at_most(*speeds, "the robot is lost")]
    pose, doubt = situation.pose, situation.doubt
    edges = static_map.edges(pose, footprint.horizon + MARGIN_M + doubt)
    keep_out_posts, inside = static_map.keep_out_posts(pose)
    return [
        short_of(
            footprint, _seen_from(pose, edges), MARGIN_M + doubt, "a wall or furniture is near"
        ),
        short_of(
            footprint,
            _seen_from(pose, keep_out_posts),
            ZONE_MARGIN_M + doubt,
            "a keep-out zone is near",
        ),
        *([at_most(*speeds, "the robot is in a keep-out zone")] if inside else []),
    ]


def _seen_from(pose: Pose2D, posts: Array) -> Array:
    cos, sin, local = math.cos(pose.yaw), math.sin(pose.yaw), posts.copy()
    local[:, :2] = (posts[:, :2] - pose[:2]) @ ((cos, -sin), (sin, cos))
    return local
