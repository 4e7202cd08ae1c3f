"""The ways in which a call of a language model fails."""


class ModelError(Exception):
    """The model gave nothing usable. The message says why."""


class TooSlow(BaseException):
    """Raised when work that must be quick asks for the model. No planner should catch it."""
