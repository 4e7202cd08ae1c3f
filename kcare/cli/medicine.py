"""The `medicine` commands, which list doses, record a carer's decisions and print labels."""

import html
from argparse import Namespace
from functools import partial

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code, ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.home import medicine

COPIES = 3
PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Medicine labels</title>
<style>
  body {{ font: 12pt sans-serif }}
  figure {{ display: inline-block; width: {side}mm; margin: 3mm; vertical-align: top }}
  svg {{ width: {side}mm; height: {side}mm; outline: 0.1mm dashed grey }}
  figcaption {{ font-size: 9pt; overflow-wrap: anywhere }}
</style>
<p>Print this at 100%. Stick one label flat on top of each container, with its white margin.
Where the lid comes off, stick another on the side, and never put a lid on another container.</p>
{labels}
"""


def _order(verb: str, arguments: Namespace, output: Output) -> Report:
    from kcare.wiring.connection import run_on_graph

    name, by = " ".join(getattr(arguments, "words", ())), getattr(arguments, "by", "")
    request = m.MedicineOrder(verb, name, by, getattr(arguments, "reason", ""))
    outcome = run_on_graph(lambda bus: bus.call(ports.MEDICINE, request))
    return Report(outcome.code, outcome.message)


list_, allow, given, resume = (partial(_order, v) for v in ("list", "allow", "given", "resume"))


def labels(arguments: Namespace, output: Output) -> Report:
    """Write a printable HTML page of QR labels for the site's medicines."""
    import segno

    site, file = setup_of(arguments).site, arguments.file.expanduser()
    if not (names := medicine.restricted(site)):
        raise ConfigError(f"{site.path}: it lists no medicine; give an object the tag `medicine`")
    if file.suffix.lower() not in (".html", ".htm"):
        raise ConfigError(f"{file}: the labels are a web page, so its name must end in .html")
    rows = []
    for name in names:
        code = segno.make_qr(medicine.label_of(name))
        picture = code.svg_inline(border=medicine.LABEL_BORDER, light="white", omitsize=True)
        figure = f"<figure>{picture}<figcaption>{html.escape(name)}</figcaption></figure>"
        rows.append(f"<div>{figure * COPIES}</div>")
    file.write_text(
        PAGE.format(side=round(1000 * medicine.LABEL_M), labels="\n".join(rows)), "utf-8"
    )
    return Report(Code.OK, f"Wrote {file}. Open it in a browser, and print it.", {"labels": names})
