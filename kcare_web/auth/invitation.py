"""A sign-in link, and its QR code."""

import io

import segno


def link_to(url: str, secret: str) -> str:
    """A fragment is never sent to a server, so no log and no link preview uses it up."""
    return f"{url}/#link={secret}"


def qr_picture(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, light="white")


def in_terminal(name: str, link: str) -> str:
    """With a QR code, if a phone could reach the link."""
    code = io.StringIO()
    if link.startswith("https:"):
        segno.make(link).terminal(code, compact=True)
    return f"{code.getvalue()}To sign in as {name}, open this link. It works once: {link}"
