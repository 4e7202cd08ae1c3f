"""The planners, and the language model that they may ask. These names are public."""

from robot_agent.planners.errors import ModelError
from robot_agent.planners.model import Model
from robot_agent.planners.protocol import Planner, Problem, Proposal

__all__ = ["Model", "ModelError", "Planner", "Problem", "Proposal"]
