"""A sign-in link, and its QR code."""

import io

import segno


def link_to(url: str, secret: str) -> str:
    """Return the sign-in link, with the secret in its fragment.

    A fragment is never sent to a server, so no log holds it and no link preview uses it up.
    """
    return f"{url}/#link={secret}"


def qr_picture(link: str) -> str:
    """Return the link's QR code as an SVG data URL."""
    return segno.make(link).svg_data_uri(scale=6, light="white")


def in_terminal(name: str, link: str) -> str:
    """Return the link as text for a terminal, with a QR code if a phone could reach it."""
    code = io.StringIO()
    if link.startswith("https:"):
        segno.make(link).terminal(code, compact=True)
    return f"{code.getvalue()}To sign in as {name}, open this link. It works once: {link}"
