"""The schemas of request bodies and errors, and the HTTP status of each code."""

from typing import Annotated, Literal

from fastapi import Header, Query
from pydantic import BaseModel, ConfigDict, Field

from kcare_core.codes import Code

MAX_TEXT, MAX_WAIT_S, MAX_ID = 2000, 600, 2**31 - 1
STATUS = {Code.OK: 200, Code.BAD_INPUT: 422, Code.NODE_LOST: 503, Code.INTERNAL: 500}
STATUS[Code.STORE_UNAVAILABLE] = 503
CONFLICT = 409
"""The HTTP status of every code that is not in STATUS."""

Text = Annotated[str, Field(max_length=MAX_TEXT, pattern=r"^[^\x00]*$")]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="A retry with the same key gets the first try's work, and starts nothing.",
    ),
]
Wait = Annotated[float, Query(ge=0, le=MAX_WAIT_S, description="Seconds to wait for the end.")]


class RequestBody(BaseModel):
    """A request body that rejects unknown keys and numbers that are not finite."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class ErrorBody(BaseModel):
    """The code and message of an error, or of a call that returns nothing more."""

    code: Code
    message: str


class Asked(RequestBody):
    """A request in plain words."""

    text: Text
    language: Literal["", "en", "ko", "vi"] = ""


class Answer(RequestBody):
    """An answer to the robot's question."""

    run_id: Text
    """The id of the run that asked the question."""
    text: Text


class Said(RequestBody):
    """The text of a webhook's message, or of an answer to a job's question."""

    text: Text


class SkillCallBody(RequestBody):
    """A skill to run, with its inputs as one text."""

    name: Text
    inputs: Text = ""


class Push(RequestBody):
    """A simulated object, and how far to slide it in the map frame, in metres."""

    name: Text
    x: float = 0.0
    y: float = 0.0


class Token(RequestBody):
    """The token from an alert's message, which closes that alert."""

    token: str = Field(pattern=r"^[0-9a-f]{24}$")


class Dose(RequestBody):
    """A request to list the doses, or a carer's decision about a medicine."""

    verb: Literal["list", "allow", "given", "resume"]
    name: str = Field(default="", max_length=80)
    reason: str = Field(default="", max_length=500)


class AcknowledgementBody(RequestBody):
    """The id of the alert to close."""

    id: int = Field(ge=1, le=MAX_ID)
