"""Publishing `safety/state` and `diagnostics`, which say who has authority and why."""

from dataclasses import replace

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.safety_reasons import ASSISTING, LYING
from kcare_core.comms.signals import MAP_FRAME, Places
from kcare_core.config.robot import RESOURCES
from kcare_core.home.movables import to_numbers
from safety_monitor.mux.mux import Mux
from safety_monitor.senses.senses import Senses

PEOPLE_S, MAX_LEGS, MAX_OBSTACLES = 0.5, 80, 400
SOONEST_S, LATEST_S = 0.2, 1.0
"""The least and the most time between two reports. Stops, resets and revocations go at once."""


class Reporter:
    """Publishes the safety state, diagnostics, and the people and obstacles that are nearby."""

    def __init__(self, bus: Bus, mux: Mux, senses: Senses, mode: str) -> None:
        self._mux, self._senses = mux, senses
        self._states = bus.publisher(ports.SAFETY_STATE)
        self._diagnostics = bus.publisher(ports.DIAGNOSTICS)
        self._nearby, self._shown = bus.publisher(ports.NEARBY), 0.0
        self._on_floor, self._lying = bus.publisher(ports.ON_FLOOR), bus.publisher(ports.LYING)
        self._last, self._diagnosed = m.SafetyState(0.0, False, started=bus.now(), mode=mode), 0.0

    def report(self, now: float) -> None:
        """Publish whatever has changed or is due."""
        mux, last, stop = self._mux, self._last, self._mux.stops.failure
        code, reason = (stop.code, stop.message) if stop else (Code.OK, "")
        revocations, age_s = tuple(mux.leases.revocations), abs(now - last.stamp)
        same = (reason, mux.stops.hold, revocations) == (last.reason, last.hold, last.revocations)
        if same and age_s < SOONEST_S:
            return
        warnings, owners = self._senses.warnings(now), mux.authorities()
        warnings, held = warnings + (ASSISTING,) * mux.stops.assisting, self._senses.held(now)
        state = m.SafetyState(
            now,
            bool(stop),
            code,
            reason,
            mux.stops.hold,
            warnings,
            owners,
            revocations,
            last.started,
            self._senses.lost,
            last.mode,
            tuple(held.in_tool[:3].round(4).ravel().tolist()) if held else (),
            tuple((2 * held.half_size).round(4).tolist()) if held else (),
            to_numbers(*self._senses.furniture),
        )
        if age_s >= LATEST_S or replace(state, stamp=last.stamp) != last:
            self._last = state
            self._states.publish(state)
        if abs(now - self._diagnosed) >= LATEST_S or reason != last.reason:
            self._diagnosed = now
            self._diagnostics.publish(m.Diagnostics(now, _healths(state, self._senses.lacks)))
        if abs(now - self._shown) >= PEOPLE_S:
            self._shown = now
            if self._nearby.wanted:
                self._nearby.publish(Places(now, MAP_FRAME, self._senses.legs()[:MAX_LEGS]))
            if LYING in warnings:
                self._lying.publish(Places(now, MAP_FRAME, self._senses.lying()[:MAX_OBSTACLES]))
            if self._on_floor.wanted and self._senses.in_use and self._senses.body.odometry:
                points = self._senses.on_floor()[:MAX_OBSTACLES]
                self._on_floor.publish(Places(now, MAP_FRAME, points[:, :2], points[:, 2]))


def _healths(state: m.SafetyState, lacks: list[str]) -> tuple[m.Health, ...]:
    level = "error" if state.stopped else "warning" if state.warnings else "ok"
    summary = "; ".join(filter(None, (state.reason, *state.warnings))) or "ready"
    owners = {authority.resource: authority for authority in state.authorities}
    parts = [m.Health("kcare: safety", level, summary)]
    for resource in RESOURCES:
        owner = owners.get(
            resource, m.Authority(resource, "the stop" if state.stopped else "nobody")
        )
        text = f"commanded by {owner.owner}" + (owner.limit and f", and held back: {owner.limit}")
        parts.append(m.Health(f"kcare: safety: {resource}", "ok", text))
    if lacks:
        text = f"the robot has no {' and no '.join(lacks)}, so it moves with more care"
        parts.append(m.Health("kcare: safety: limits", "ok", text))
    return tuple(parts)
