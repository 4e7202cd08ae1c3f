"""The `why` command."""

from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare_core.codes import Code
from robot_agent.trace.reader import explain, find_run, read_trace
from robot_agent.trace.records import TraceRecord

WIDTH, ROUTES = 200, 6


def why(arguments: Namespace, output: Output) -> Report:
    """Explain how a run ended, with the chain of causes from its trace."""
    run = find_run(arguments.run)
    found = explain(records := read_trace(run))
    end = found.end
    outcome = "was cut off" if not end else f"ended with {end.code}" if end.code else "succeeded"
    asked = next((f": {r.text[:WIDTH]!r}" for r in records[::-1] if r.kind == "request"), "")
    lines = [f"Run {run.name} {outcome}{asked}"]
    shown = [record for record in found.chain if record.kind not in ("end", "request")]
    lines += [f"{'   ' * depth}└─ {_line(shown, depth)}" for depth in range(len(shown))]
    ids = {record.id for record in found.chain}
    frames = [str(run / r.text) for r in records if r.kind == "frame" and r.cause in ids]
    lines += [f"Next: {found.advice}"] * bool(found.advice) + [f"Seen: {f}" for f in frames[-1:]]
    routes = [r.subject for r in records if (r.kind, r.text) == ("event", "routed")]
    lines += [f"Routed: {route}" for route in routes[-ROUTES:]]
    fields = {
        "run_id": run.name,
        "outcome": end and (end.code or "succeeded"),
        "root_cause": found.root_cause,
        "advice": found.advice,
        "chain": [record.model_dump() for record in found.chain],
        "keyframes": frames,
        "routes": routes,
        "trace": str(run),
    }
    return Report(Code.OK, lines[0], fields, "\n".join(lines))


def _line(shown: list[TraceRecord], depth: int) -> str:
    """Return the line for one record of the chain, without the text that the next line repeats."""
    record, text = shown[depth], shown[depth].text
    for cause in shown[depth + 1 :][:1]:
        text = text.removesuffix(f": {cause.text}")
    return f"{record.fault or record.kind} ({record.node}): {' '.join(text.split())[:WIDTH]}"
