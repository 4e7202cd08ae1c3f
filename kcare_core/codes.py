"""The closed set of failure codes, and the exception that carries one."""

from enum import Enum


class Code(str, Enum):
    """Why some work did not succeed. The value is what users see in `code`."""

    OK = ""
    ABSENT = "absent"
    """The robot looked, and the object or person is not there."""
    PERCEPTION_UNAVAILABLE = "perception_unavailable"
    """The robot could not look."""
    UNREACHABLE = "unreachable"
    BLOCKED = "blocked"
    GRASP_FAILED = "grasp_failed"
    DROPPED = "dropped"
    NOT_TAKEN = "not_taken"
    """The robot offered an object and nobody took it."""
    NO_ANSWER = "no_answer"
    """The robot spoke to a person, who did not answer, or did not say that all is well."""
    UNVERIFIED = "unverified"
    """The motion ended, but its effect was not observed."""
    POLICY_FAILED = "policy_failed"
    """A policy gave no usable action, or did not finish."""
    HW_FAULT = "hw_fault"
    ESTOP = "estop"
    UNSAFE = "unsafe"
    """The safety monitor refused a command."""
    LOST = "lost"
    """The scan does not fit the map where the robot is said to be."""
    LOW_BATTERY = "low_battery"
    """The charge would not last for the work and the way back to the dock."""
    BUSY = "busy"
    TIMEOUT = "timeout"
    CANCELLED = "cancelled"
    BUDGET_EXCEEDED = "budget_exceeded"
    NODE_LOST = "node_lost"
    """A node died, froze or never started."""
    STORE_UNAVAILABLE = "store_unavailable"
    """The job store or the policy store cannot be reached or written to."""
    BAD_INPUT = "bad_input"
    PRECONDITION = "precondition"
    """The skill does not apply now, such as `place` with an empty gripper."""
    NOT_UNDERSTOOD = "not_understood"
    CLARIFY = "clarify"
    REFUSED = "refused"
    ALERT = "alert"
    """The request was a call for help."""
    INTERNAL = "internal"
    """A bug in kcare. The node's log has the traceback."""

    @property
    def status(self) -> str:
        """The `status` that users see for this code."""
        if self in (Code.CLARIFY, Code.REFUSED, Code.NOT_UNDERSTOOD, Code.CANCELLED):
            return self.value
        return "succeeded" if self is Code.OK else "failed"


class Failure(Exception):
    """Work that ended without success, with a message for the person who asked."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class ConfigError(Exception):
    """A site, robot or map file that cannot be used. The message names the file and the field."""
