"""A robot on a real ROS graph, driven as a user drives it: by the command and by plain rclpy."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time

import psutil
import rclpy
from kcare_interfaces.action import RunTask
from kcare_interfaces.msg import GraphState, Heartbeat, SafetyState
from kcare_interfaces.srv import Judge
from nav_msgs.msg import Odometry
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import JointState

DOMAINS = range(50, 100)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
PATIENCE_S = 240


@contextlib.contextmanager
def private_domain():
    """Reserve and yield a ROS domain that no other test on this machine is using."""
    with socket.socket(socket.AF_UNIX) as claim:
        for offset in range(len(DOMAINS)):
            domain = DOMAINS[(os.getpid() + time.monotonic_ns() + offset) % len(DOMAINS)]
            with contextlib.suppress(OSError):
                claim.bind(f"\0kcare-test/domain/{domain}")
                break
        yield domain


class LiveGraph:
    """A test's rclpy node on a real graph, and the processes that the test starts there."""

    def __init__(self, domain, namespace=""):
        self.environment = {
            **os.environ,
            "ROS_DOMAIN_ID": str(domain),
            "KCARE_NAMESPACE": namespace,
        }
        self._context, self._commands = rclpy.Context(), []
        rclpy.init(args=[], context=self._context, domain_id=domain)
        self.node = rclpy.create_node("tester", namespace=namespace, context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._tasks = ActionClient(self.node, RunTask, "agent/run_task")
        self._clients, self.last, self.phase = [self._tasks], {}, ""
        self._ending = None
        self.listen(GraphState, "manager/state", LATCHED)
        self.listen(SafetyState, "safety/state", LATCHED)

    @property
    def safety(self):
        return self.last["safety/state"]

    def close(self):
        for command in self._commands:
            command.kill()
            command.communicate()
        self._executor.shutdown()
        for client in self._clients:
            client.destroy()
        self.node.destroy_node()
        self._context.shutdown()

    def listen(self, kind, topic, qos=1):
        """Subscribe to a topic, and keep its latest message in `last`."""
        return self.node.create_subscription(
            kind, topic, lambda m: self.last.update({topic: m}), qos
        )

    def wait(self, condition, timeout_s=PATIENCE_S):
        deadline = time.monotonic() + timeout_s
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting: {self.story()}"
            self._executor.spin_once(0.05)

    def story(self):
        """Describe the robot's state, for the message of a failed test."""
        ended = self._ending and self._ending.done() and self._ending.result().result
        nodes = [f"{node.node} {node.state} {node.detail}" for node in self.nodes().values()]
        return f"phase '{self.phase}', result {ended}, {nodes}, {self.last.get('safety/state')}"

    def get(self, future):
        self.wait(future.done)
        return future.result()

    def spawn(self, *words):
        """Start a `kcare` command with `--json`, and return its process."""
        return self.python("-m", "kcare", *words, "--json")

    def python(self, *words):
        return self.run(sys.executable, *words)

    def run(self, *command):
        self._commands.append(
            subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE)
        )
        return self._commands[-1]

    def finish(self, command):
        """Wait for a command to end, and return its exit status and its JSON output."""
        self.wait(lambda: command.poll() is not None)
        return command.returncode, json.loads(command.stdout.read())

    def kcare(self, *words):
        """Run a `kcare` command, and return its exit status and its JSON output."""
        return self.finish(self.spawn(*words))

    def up(self, *options, dashboard=False, jobs=False):
        """Start `kcare up`, wait until its nodes are active, and return its process.

        It runs on simulated time, so that a busy machine slows a test and does not fail it.
        """
        options = ("--sim-time", *options, *["--no-dashboard"] * (not dashboard))
        options += ("--no-jobs",) * (not jobs)
        self._up = command = self.spawn("up", *options)
        self.wait(lambda: self.active() or command.poll() is not None)
        assert self.active(), command.stdout.read()
        return command

    def dashboard(self):
        """Wait for the dashboard and return its URL."""
        self.listen(Heartbeat, "web/heartbeat", LATCHED)
        self.wait(lambda: "web/heartbeat" in self.last)
        return self.last["web/heartbeat"].detail

    def nodes(self):
        state = self.last.get("manager/state")
        return {node.node: node for node in state.nodes} if state else {}

    def active(self):
        return {node.state for node in self.nodes().values()} == {"active"}

    def process(self, node):
        children = psutil.Process(self._up.pid).children()
        return next(child for child in children if node in child.cmdline())

    def call(self, kind, name, **fields):
        client = self.node.create_client(kind, name)
        self.wait(client.service_is_ready)
        return self.get(client.call_async(kind.Request(**fields)))

    def verdict(self):
        """Return the judge's true atoms and its list of harm."""
        verdict = self.call(Judge, "sim/judge")
        return [(atom.predicate, *atom.arguments) for atom in verdict.truth], verdict.harm

    def start(self, instruction):
        def note(message):
            self.phase = "".join(s.detail for s in message.feedback.steps if s.state == "running")

        self.wait(self._tasks.server_is_ready)
        goal = self.get(self._tasks.send_goal_async(RunTask.Goal(instruction=instruction), note))
        assert goal.accepted, self.nodes()
        self._ending = goal.get_result_async()
        return goal

    def end(self, goal):
        """Wait for a goal to end, and return its result response."""
        return self.get(goal.get_result_async())

    def client(self, kind, name, served=True):
        self._clients.append(client := ActionClient(self.node, kind, name))
        self.wait(lambda: client.server_is_ready() or not served)
        return client

    def forget(self, client):
        self._clients.remove(client)
        client.destroy()

    def joints(self):
        self.speeds()
        state = self.last["joint_states"]
        return dict(zip(state.name, state.position, strict=True))

    def ask(self, instruction):
        return self.end(self.start(instruction)).result

    def speeds(self):
        """Return the speeds of the base and of the fastest joint, from readings after this call."""
        topics = {"odom": Odometry, "joint_states": JointState}
        for topic in topics:
            self.last.pop(topic, None)
        subscriptions = [self.listen(kind, topic) for topic, kind in topics.items()]
        self.wait(lambda: topics.keys() <= self.last.keys())
        for subscription in subscriptions:
            self.node.destroy_subscription(subscription)
        twist, state = self.last["odom"].twist.twist, self.last["joint_states"]
        joints = [
            abs(v) for n, v in zip(state.name, state.velocity, strict=True) if "wheel" not in n
        ]
        return abs(twist.linear.x) + abs(twist.angular.z), max(joints)

    def at_rest(self):
        return max(self.speeds()) < 0.03

    def until_driving(self):
        goal = self._ending if self._ending and not self._ending.done() else None

        def driving():
            assert not (goal and goal.done()), f"it never drove: {self.story()}"
            twist = self.last.get("odom", Odometry()).twist.twist
            return abs(twist.linear.x) + abs(twist.angular.z) > 0.2

        self.last.pop("odom", None)
        subscription = self.listen(Odometry, "odom")
        self.wait(driving)
        self.node.destroy_subscription(subscription)
