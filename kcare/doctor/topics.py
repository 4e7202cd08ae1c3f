"""Checks of each topic between kcare and the drivers: its type, QoS, rate, stamps and frame."""

from collections.abc import Iterator

from rclpy.duration import Infinite
from rclpy.qos import QoSCompatibility, qos_check_compatible

from kcare.doctor.survey import GraphSurvey, TopicRecord
from kcare_core.comms import ports
from kcare_core.finding import Finding, Level, judged
from kcare_core.ros.wire import publisher_qos, subscriber_qos
from kcare_core.text.names import choices

SLOWEST_SHARE = 0.5
OLDEST_S, AHEAD_S = 0.5, 0.1
"""How old, and how far in the future, the stamp of a topic's freshest sample may be."""
SAME_CLOCK_S = 5.0


def topics(survey: GraphSurvey) -> Iterator[Finding]:
    """Check every driver topic, /clock and TF. Topics are skipped with no robot and no driver."""
    anything = survey.graph or any(line.publishers for line in survey.lines)
    for line in survey.lines if anything else ():
        yield from _contracts(line)
        if line.expected.rate_hz:
            yield _rate(line, survey)
        if line.samples:
            yield _stamps(line, survey)
    if survey.setup.settings.use_sim_time:
        fix = "start the simulator's /clock, or set use_sim_time:=false"
        ticks = survey.clock is not None
        yield judged(ticks, "sim_time", "/clock", "a clock", "a clock" if ticks else "silence", fix)
    if anything and survey.lines:
        yield from _frames(survey)


def _contracts(line: TopicRecord) -> Iterator[Finding]:
    topic, reads = line.expected.topic, line.expected.reads
    kind = f"{line.kind.__module__.partition('.')[0]}/msg/{line.kind.__name__}"
    ours = subscriber_qos(topic)[0] if reads else publisher_qos(topic)
    # The graph reports a default as infinite, and the check would take the two for different.
    ours.deadline = ours.liveliness_lease_duration = Infinite
    for other in line.publishers if reads else line.subscribers:
        found = f"{other.topic_type}, from {other.node_name}"
        yield judged(other.topic_type == kind, "type", line.name, kind, found, line.expected.retype)
        pair = (other.qos_profile, ours) if reads else (ours, other.qos_profile)
        fits = qos_check_compatible(*pair)[0] != QoSCompatibility.ERROR
        wanted, theirs = (
            f"{qos.reliability.short_key} and {qos.durability.short_key}"
            for qos in (ours, other.qos_profile)
        )
        fix = f"set the QoS of {other.node_name} to {wanted}, with no deadline"
        yield judged(fits, "qos", line.name, wanted, f"{theirs}, from {other.node_name}", fix)


def _rate(line: TopicRecord, survey: GraphSurvey) -> Finding:
    wanted, samples = f"{line.expected.rate_hz:g} Hz", line.samples
    if len(samples) < 2:
        names = choices(each.node_name for each in line.publishers)
        last = line.name.rpartition("/")[2]
        ours = {each.name for each in survey.lines}
        alike = [name for name in survey.topics if name.endswith(last) and name not in ours]
        found = f"nothing from {names}" if line.publishers else "no publisher"
        fix = "start its driver, or give its name in the robot file"
        fix += f"; the graph has {choices(alike)}" * bool(alike)
        return Finding("error", "rate", line.name, wanted, found, fix)
    first, *_, last_sample = samples
    simulated = survey.setup.settings.use_sim_time
    span_s = last_sample.stamp - first.stamp if simulated else last_sample.arrived - first.arrived
    rate_hz = (len(samples) - 1) / max(span_s, 1e-3)
    fast = rate_hz >= SLOWEST_SHARE * line.expected.rate_hz
    fix = "raise the driver's rate, or free the CPU or the network"
    return judged(fast, "rate", line.name, wanted, f"{rate_hz:.1f} Hz", fix, "warning")


def _stamps(line: TopicRecord, survey: GraphSurvey) -> Finding:
    """Check that a topic's stamps are fresh and on the right clock. A stamp of zero means "now"."""
    samples = [sample for sample in line.samples if sample.stamp]
    wall = min((s.arrived - s.stamp for s in samples), default=0.0)
    ages = [s.clock - s.stamp for s in samples if s.clock is not None]
    simulated, ours = min(ages, default=None), survey.setup.settings.use_sim_time
    age_s, other_s = (simulated, wall) if ours else (wall, simulated)
    wanted = f"stamps on {'/clock' if ours else 'the wall clock'}, under {OLDEST_S:g} s old"
    # /clock may reach the doctor after a sample that it stamped.
    ahead_s = OLDEST_S if ours else AHEAD_S
    if not samples or (age_s is not None and -ahead_s <= age_s <= OLDEST_S):
        return Finding("ok", "stamps", line.name, wanted, f"{age_s or 0:.3f} s old", "")
    if other_s is not None and abs(other_s) < min(SAME_CLOCK_S, abs(age_s or SAME_CLOCK_S)):
        found = f"stamps on {'the wall clock' if ours else '/clock'}"
        fix = "give kcare and the drivers the same use_sim_time"
        return Finding("error", "sim_time", line.name, wanted, found, fix)
    found = (
        "no /clock" if age_s is None else f"{abs(age_s):.1f} s {'old' if age_s > 0 else 'ahead'}"
    )
    fix = "synchronise the machines' clocks, as chrony does, or mend the driver's stamps"
    return Finding("error", "stamps", line.name, wanted, found, fix)


def _frames(survey: GraphSurvey) -> Iterator[Finding]:
    """Check that TF connects the map, the base and the sensors.

    kcare takes the robot's own frames from the URDF, so only Nav2 and rviz2 miss those.
    """
    setup, robot, drivers = survey.setup, survey.setup.robot, survey.setup.robot.drivers
    base, nav2 = robot.base.frame, setup.settings.navigation == "nav2"
    sensors = (robot.lidar.frame, *(camera.frame for _, camera in robot.cameras))
    chains = [(drivers.map_frame, base, setup.pose_from_tf or nav2, "localisation and the base")]
    chains += [(base, frame, nav2, "robot_state_publisher") for frame in sensors]
    for root, frame, needed, source in chains:
        above = _ancestors(survey, frame)
        found = " <- ".join(above) if above[1:] else f"no parent of {frame}"
        fix = f"start {source}, or correct the frames in the robot file"
        level: Level = "error" if needed else "warning"
        wanted = f"a transform from {root} to {frame}"
        yield judged(root in above, "tf", frame, wanted, found, fix, level)
    for frame, parents in survey.parents.items():
        if len(parents) > 1:
            fix = "end one of the nodes that publish it"
            yield Finding("error", "tf", frame, "one parent", choices(sorted(parents)), fix)
    for line in survey.lines:
        if line.expected.topic is ports.SCAN and line.samples:
            found, fix = line.samples[-1].frame, "correct lidar.frame in the robot file"
            wanted = robot.lidar.frame
            yield judged(found == wanted, "tf", line.name, wanted, found, fix, "warning")


def _ancestors(survey: GraphSurvey, frame: str) -> list[str]:
    chain = [frame]
    while parents := survey.parents.get(chain[-1], set()) - set(chain):
        chain.append(min(parents))
    return chain
