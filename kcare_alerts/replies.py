"""Acknowledgements that people write back, in a chat or by mail."""

import email
import imaplib
import re
import ssl
from collections.abc import Iterable
from email.message import EmailMessage
from email.policy import default
from urllib.parse import unquote, urlsplit

from kcare_core.config.privacy_rules import on_robot
from kcare_core.text.names import fold

TIMEOUT_S, MAX_BYTES, MAX_MAILS = 15.0, 50_000, 10
IMAP_PORT, IMAPS_PORT = 143, 993
_ACK = "ack|acknowledged?|coming|i'?m coming|i am coming|on my way|확인|가는 중|đã nhận|đang đến"
_IN_CHAT = re.compile(rf"\W*(?:{_ACK})\W*(?:alert\W*)?([0-9]{{1,9}})?\W*")
_IN_MAIL = re.compile(rf"\W*(?:{_ACK}|ok|okay|yes|네|vâng)\b")
"""The start of a mail that acknowledges an alert.

A mail is a reply to the alert itself, so a plain yes cannot be meant for anything else.
"""


def acknowledged_in(text: str) -> int | None:
    """Return the number of the alert that a chat message answers, 0 for all, or None for none."""
    match = _IN_CHAT.fullmatch(fold(text[:100]).replace("\u2019", "'"))
    return int(match[1] or 0) if match else None


def check_inbox(url: str) -> None:
    """Raise ValueError unless `url` is an IMAP URL with a login, and encrypted or local."""
    parts = urlsplit(url)
    secure = parts.scheme == "imaps" or (parts.scheme == "imap" and on_robot(parts.hostname or ""))
    if not (secure and parts.hostname and parts.username and parts.password and parts.port != 0):
        raise ValueError("expected imaps://USER:PASSWORD@HOST")


def answered_by_mail(url: str, tokens: Iterable[str]) -> list[str]:
    """Return the tokens to which a person has replied. Raises OSError or imaplib.IMAP4.error."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme == "imaps":
        context = ssl.create_default_context()
        box: imaplib.IMAP4 = imaplib.IMAP4_SSL(
            host, parts.port or IMAPS_PORT, ssl_context=context, timeout=TIMEOUT_S
        )
    else:
        box = imaplib.IMAP4(host, parts.port or IMAP_PORT, TIMEOUT_S)
    with box:
        box.login(unquote(parts.username or ""), unquote(parts.password or ""))
        box.select(readonly=True)
        return [token for token in tokens if any(map(is_answer, _mails(box, token)))]


def _mails(box: imaplib.IMAP4, token: str) -> Iterable[bytes]:
    for number in (box.search(None, "SUBJECT", token)[1][0] or b"").split()[-MAX_MAILS:]:
        parts = box.fetch(number.decode(), f"(BODY.PEEK[]<0.{MAX_BYTES}>)")[1]
        yield from (part[1] for part in parts if isinstance(part, tuple))


def is_answer(raw: bytes) -> bool:
    """Return whether a raw mail is a person's reply that acknowledges an alert.

    The token is not enough: an out-of-office reply, a bounce and a copy of the alert have it too.
    """
    mail = email.message_from_bytes(raw, EmailMessage, policy=default)
    automatic = str(mail.get("Auto-Submitted", "no")).lower() != "no" or "X-Autoreply" in mail
    if automatic or "In-Reply-To" not in mail or not (body := mail.get_body(("plain", "html"))):
        return False
    text = re.sub(r"<[^<>]*>", " ", body.get_content())
    return bool(_IN_MAIL.match(fold(text[:2000]).replace("\u2019", "'")))
