"""What callers send, and what an error looks like."""

from typing import Annotated, Literal

from fastapi import Header, Query
from pydantic import BaseModel, ConfigDict, Field

from kcare_core.codes import Code

MAX_TEXT, MAX_WAIT_S, MAX_ID = 2000, 600, 2**31 - 1
STATUS = {Code.OK: 200, Code.BAD_INPUT: 422, Code.NODE_LOST: 503, Code.INTERNAL: 500}
STATUS[Code.STORE_UNAVAILABLE] = 503
CONFLICT = 409
"""The HTTP status of every other code."""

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
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class ErrorBody(BaseModel):
    code: Code
    message: str


class Asked(RequestBody):
    text: Text
    language: Literal["", "en", "ko", "vi"] = ""


class Answer(RequestBody):
    run_id: Text
    """Of the question."""
    text: Text


class Said(RequestBody):
    text: Text


class SkillCallBody(RequestBody):
    name: Text
    inputs: Text = ""


class Push(RequestBody):
    name: Text
    x: float = 0.0
    y: float = 0.0


class Token(RequestBody):
    token: str = Field(pattern=r"^[0-9a-f]{24}$")


class Dose(RequestBody):
    verb: Literal["list", "allow", "given", "resume"]
    name: str = Field(default="", max_length=80)
    reason: str = Field(default="", max_length=500)


class AcknowledgementBody(RequestBody):
    id: int = Field(ge=1, le=MAX_ID)
