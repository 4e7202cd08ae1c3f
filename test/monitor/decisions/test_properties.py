"""The mux under arbitrary commands, delays, faults and resets."""

import contextlib
import math
from dataclasses import replace

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pytest import approx

from kcare_core.codes import Code, Failure
from kcare_core.config.robot import RESOURCES
from kcare_core.motion.trajectory import accelerations, end_stamp, sample
from safety_monitor.kernel.limits import GroupLimits
from support.geometry import people
from support.lockstep import KAAIR
from support.mux import TICK_S, MuxRig

GROUPS = ("arm", "head", "gripper")
LIMITS = {KAAIR.group(resource): GroupLimits(KAAIR, resource) for resource in GROUPS}
RESOURCE = {KAAIR.group(resource): resource for resource in GROUPS}
SOURCES = st.sampled_from(["cmd_vel", "cmd_vel_teleop"])
NUMBERS = st.sampled_from([0, 0.1, -0.3, 0.5, 7, -1e9, math.nan, math.inf]) | st.floats(-1, 1)
AGES = st.sampled_from([0, 0, 0, 0, 0.02, 0.2, 0.3, 60, -0.04, -1, math.nan])
WORLDS = st.sampled_from(
    [
        {"people": people(), "echoes": np.empty((0, 3))},
        {"people": people(legs=[(0.9, 0)])},
        {"people": people(legs=[(0.5, -0.3)], walking=True)},
        {"people": people(points=[(0.2, -0.45, 0.8)])},
        {"echoes": np.array([(0.45, 0, 1.0)])},
    ]
)


class Audited(MuxRig):
    """Every output is checked as the drivers get it, against what the test alone keeps track of."""

    def __init__(self):
        super().__init__()
        self.last, self.commanded, self.halted = {}, {}, -math.inf
        self.driven, self.audited = -math.inf, 0

    def move(self, token, segment):
        live = {lease.token for lease in self.mux.leases.held.values()}
        sent = super().move(token, segment)
        assert not sent or (token in live and not self.stops.failure)
        self.commanded[segment.names] = self.now
        return sent

    def drive(self, linear, angular=0.0, source="cmd_vel", age=0.0):
        self.driven = self.now
        return self._audit_velocity(super().drive(linear, angular, source, age))

    def tick(self, look=True):
        return self._audit_velocity(super().tick(look))

    def flush(self):
        for output in self.mux.outbox:
            self._audit_output(output)
        super().flush()

    def _audit_velocity(self, sent):
        assert abs(sent.linear) <= 1.001 * KAAIR.base.max_speed
        assert abs(sent.angular) <= 1.001 * KAAIR.base.max_turn_rate
        barred = self.stops.failure or "base" in self.blind or self.driven <= self.halted
        if barred or self.now - self.driven > 0.3:
            assert (sent.linear, sent.angular) == (0, 0)
        if len(self.velocities) > 1:
            before, since = self.velocities[-2], sent.stamp - self.velocities[-2].stamp
            assert (
                abs(sent.linear) - abs(before.linear) <= KAAIR.base.max_acceleration * since + 1e-9
            )
        return sent

    def _audit_output(self, output):
        limits, last = LIMITS[output.names], self.last.get(output.names)
        positions, velocities = sample(output, output.stamp + np.linspace(0, output.times[-1], 50))
        slack = 0.01 * (limits.upper - limits.lower)
        assert np.all((positions > limits.lower - slack) & (positions < limits.upper + slack))
        assert np.all(np.abs(velocities) <= 1.1 * limits.velocity)
        assert np.all(accelerations(output) <= 1.15 * limits.acceleration)
        assert not output.velocities[-1].any()
        assert (output.stamp, output.times[-1] <= 0.45 + 1e-9) == (self.now, True)
        if last:
            position, velocity = sample(last, output.stamp)
            give = 0.011 * (RESOURCE[output.names] == "gripper")
            assert np.all(np.abs(output.positions[0] - position) <= 1e-6 + give)
            assert give or output.velocities[0] == approx(velocity, abs=1e-6)
        if self.stops.failure or RESOURCE[output.names] in self.blind:
            assert np.all(np.diff(np.abs(output.velocities), axis=0) <= 1e-9)
        self.last[output.names] = output


class Anything(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.mux_rig, self.commanders, self.looking = Audited(), {}, iter(())
        self.tokens, self.ended = [0], set()

    @rule(resource=st.sampled_from(RESOURCES), priority=st.integers(0, 3))
    def acquire(self, resource, priority):
        holder = self.mux_rig.mux.leases.held.get(resource)
        with contextlib.suppress(Failure):
            self.tokens.append(self.mux_rig.lease(resource, priority))
            assert not holder or holder.priority < priority or holder.expires < self.mux_rig.now

    @rule(back=st.integers(1, 4))
    def release(self, back):
        self.mux_rig.mux.release(self.tokens[-min(back, len(self.tokens))])

    @rule(resource=st.sampled_from(GROUPS), goal=st.floats(-0.2, 1.2), joint=st.integers(0, 7))
    def stream(self, resource, goal, joint):
        limits, at = LIMITS[KAAIR.group(resource)], self.mux_rig.at(resource)
        way = (limits.lower + goal * (limits.upper - limits.lower) - at).clip(-2, 2)
        with contextlib.suppress(Failure):
            self.commanders[resource] = self.mux_rig.commander(
                resource, way * np.eye(len(at))[joint % len(at)]
            )
            self.tokens.append(self.mux_rig.mux.leases.held[resource].token)
        self.run(8)

    @rule(source=SOURCES, linear=NUMBERS, angular=NUMBERS)
    def steer(self, source, linear, angular):
        self.commanders[source] = lambda: self.mux_rig.drive(linear, angular, source)
        self.run(8)

    @rule(source=SOURCES, linear=NUMBERS, angular=NUMBERS, age=AGES)
    def one_velocity(self, source, linear, angular, age):
        self.mux_rig.drive(linear, angular, source, age)

    @rule(
        resource=st.sampled_from(GROUPS),
        way=NUMBERS,
        off=NUMBERS,
        seconds=st.floats(0, 0.5),
        age=AGES,
        back=st.integers(1, 4),
    )
    def one_segment(self, resource, way, off, seconds, age, back):
        with np.errstate(invalid="ignore"):
            made = self.mux_rig.step(resource, way / 50, seconds, stamp=self.mux_rig.now - age)
            made = replace(made, positions=made.positions + off / 100)
        self.mux_rig.move(self.tokens[-min(back, len(self.tokens))], made)

    @rule(ticks=st.sampled_from([1, 2, 5, 30]))
    def run(self, ticks):
        self.looking = iter(())
        self.mux_rig.run(
            ticks * TICK_S, lambda: [command() for command in self.commanders.values()]
        )

    @rule(slices=st.integers(1, 6))
    def begin_to_look(self, slices):
        self.mux_rig.pass_time(0.08)
        self.mux_rig.tick(look=False)
        self.looking = self.mux_rig.mux.recheck(self.mux_rig.now)
        self.look_on(slices)

    @rule(slices=st.integers(1, 20))
    def look_on(self, slices):
        for _ in range(slices):
            next(self.looking, None)
            self.mux_rig.flush()

    @rule(seconds=st.sampled_from([0.001, 0.1, 0.3, 3]))
    def stall(self, seconds):
        self.looking = iter(())
        self.mux_rig.pass_time(seconds)

    @rule()
    def commanders_die(self):
        self.commanders.clear()

    @rule(world=WORLDS, blind=st.sampled_from([(), (), (), ("base", "arm", "gripper"), RESOURCES]))
    def the_world_changes(self, world, blind):
        self.looking = iter(())
        self.mux_rig.world |= world
        self.mux_rig.blind = dict.fromkeys(blind, Failure(Code.HW_FAULT, "blind"))

    @rule(ticks=st.sampled_from([0, 1, 30]))
    def stop_and_reset(self, ticks):
        mux_rig = self.mux_rig
        mux_rig.stop()
        mux_rig.halted = mux_rig.now
        assert not mux_rig.owners
        assert all(end_stamp(output) < mux_rig.now + 0.25 for output in mux_rig.last.values())
        self.leases_stay_ended()
        self.look_on(20)
        self.run(ticks)
        mux_rig.stops.reset()
        mux_rig.pass_time(0.001)
        count = len(mux_rig.sent)
        mux_rig.run(0.1)
        assert len(mux_rig.sent) == count

    @invariant()
    def leases_stay_ended(self):
        live = {lease.token for lease in self.mux_rig.mux.leases.held.values()}
        assert not live & self.ended
        self.ended |= set(self.tokens) - live

    def teardown(self):
        """Silence brings everything to rest, and frees every resource."""
        if mux_rig := getattr(self, "mux_rig", None):
            mux_rig.run(0.6)
            assert not any(gate.moving(mux_rig.now) for gate in mux_rig.mux.gates.values())
            mux_rig.run(1.5)
            assert not mux_rig.owners


Anything.TestCase.settings = settings(max_examples=60, stateful_step_count=30)
TestAnything = Anything.TestCase
