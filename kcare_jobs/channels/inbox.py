"""Incoming chat messages, which add, answer, cancel, retry, show or list jobs."""

import re

from kcare_core.codes import Code, Failure
from kcare_core.text.names import fold
from kcare_jobs.client import Jobs
from kcare_jobs.formatting import confirmation_text, describe_status
from kcare_jobs.model import CHOICES, MAX_NAME, Job
from kcare_jobs.store.queue import choice_in
from kcare_jobs.store.transaction import Transaction, storable

LISTED = 20
_COMMAND = re.compile(
    r"/?(answer|cancel|retry|show)\s+(?:job\s+)?#?([0-9]{1,9})\b[\s:,]*(.*)", re.I | re.DOTALL
)
USAGE = "Send a request, `list`, `show 7`, `cancel 7`, `retry 7` or `answer 7 TEXT`."


def hear(jobs: Jobs, sender: str, message_id: str, text: str) -> str:
    """Act on a chat message and return the reply.

    A message that is delivered again gets the same reply. Raises Failure if the store is
    unavailable.
    """
    key, store = storable(f"{sender}/{message_id}")[-MAX_NAME:], jobs._store
    for known in store.read(Transaction.rows, "messages", key=key):
        return known["reply"]
    try:
        reply = _handle_text(jobs, sender, key, text.strip())
    except Failure as failure:
        if failure.code is Code.STORE_UNAVAILABLE:
            raise
        reply = failure.message
    row = {"key": key, "reply": (reply := storable(reply))}
    store.write(lambda transaction: transaction.put("messages", row | {"stamp": transaction.now}))
    return reply


def _handle_text(jobs: Jobs, sender: str, key: str, text: str) -> str:
    if fold(text) == "/start":
        return USAGE
    if fold(text).lstrip("/") in ("list", "jobs"):
        return "\n".join(map(_line, jobs.list()[:LISTED])) or "There is no unfinished job."
    if command := _COMMAND.fullmatch(text):
        verb, number = command[1].lower(), int(command[2])
        if verb == "answer":
            return _line(jobs.answer(number, command[3], by=sender))
        if verb == "show":
            return _line(jobs.show(number))
        return _line((jobs.cancel if verb == "cancel" else jobs.retry)(number, by=sender))
    asking = [job for job in jobs.list() if job.waits_for == "answer" and _offers(job, text)]
    if len(own := [job for job in asking if job.asker == sender]) == 1:
        return _line(jobs.answer(own[0].id, text, by=sender))
    if asking or choice_in(text):
        return f"Which job is that for? {USAGE}"
    return confirmation_text(jobs.add(text, key=key, by=sender, notify="always"))


def _offers(job: Job, text: str) -> bool:
    return bool(choice_in(text)) if job.options == CHOICES else fold(text) in map(fold, job.options)


def _line(job: Job) -> str:
    return f"Job {job.id}, {job.text[:100]}: {describe_status(job)}"
