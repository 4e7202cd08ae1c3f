"""`kcare bench language`: other people's requests, each planned offline in a site of its room."""

import statistics
import time
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kcare_core.codes import Code, ConfigError
from kcare_core.comms.atom_text import spell
from kcare_core.config.site import Site
from kcare_lab.bench.runner import Record
from kcare_skills.registry import declarations
from robot_agent.planner import PlanningService, plan_without_robot

MAX_BYTES = 20_000_000
LARGER, TIMED = 10, 30
"""LARGER is the size factor of the larger site, and TIMED how many requests are timed in both."""


class Row(BaseModel):
    """One line of the data: a request, its goal, and what the room holds."""

    text: str
    object: str
    place: str
    objects: list[str]
    places: list[str]

    def site(self, times: int = 1) -> Site:
        """Return a site with the room's names, padded with dummies to `times` its size.

        It has only names, because the data gives no kinds. A name in both lists is a place.
        """
        places = self.places
        objects = [name for name in self.objects if name not in places]
        more_places = [f"place{n}" for n in range((times - 1) * len(places))]
        more_objects = [f"thing{n}" for n in range((times - 1) * len(objects))]
        return Site.model_validate(
            {
                "version": 1,
                "places": {name: {} for name in places + more_places},
                "objects": {name: {} for name in objects + more_objects},
                "people": {"user": {}},
            }
        )


def read_rows(path: Path) -> list[Row]:
    """Read and validate a file of JSON lines. Raises ConfigError."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ConfigError(f"{path}: larger than {MAX_BYTES} bytes")
        lines = path.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise ConfigError(f"{path}: {error}") from error
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                rows.append(Row.model_validate_json(line))
                rows[-1].site()
        except ValidationError as error:
            first = error.errors()[0]
            field = "".join(f"{part}: " for part in first["loc"])
            raise ConfigError(f"{path}: line {number}: {field}{first['msg']}") from None
    if not rows:
        raise ConfigError(f"{path}: it holds no request")
    return rows


def judge(index: int, row: Row, planning_service: PlanningService) -> Record:
    """Plan a request and grade it as right, wrong, asked or declined.

    Where the person would be asked to confirm a model's reading, they are taken to say yes.
    """
    plan = plan_without_robot(
        row.text, row.site(), declarations(), planning_service=planning_service, assenting=True
    )
    asked = [goal[1:] for goal in plan.goals if goal[0] in ("on", "in")]
    right = len(plan.goals) == 1 and asked == [(row.object, row.place)]
    verdict = "asked" if plan.code is Code.CLARIFY else "declined"
    record = {"index": index, "text": row.text, "goals": plan.goals, "message": plan.message}
    record |= {"llm_calls": plan.llm_calls, "notice": plan.notice}
    if plan.success and not right:
        record["problem"] = f"'{row.text}' gave {', '.join(map(spell, plan.goals))}"
    return record | {"verdict": ("right" if right else "wrong") if plan.success else verdict}


def metrics(rows: list[Row], records: list[Record]) -> dict[str, float]:
    """Count the verdicts, and time the planning in the usual site and in a larger one."""
    counts = Counter(record["verdict"] for record in records)
    planned = [row for row, r in zip(rows, records, strict=True) if r["verdict"] == "right"]
    timed = (planned or rows)[:TIMED]
    usual, large = (statistics.median(_planning_ms(r, n) for r in timed) for n in (1, LARGER))
    return {
        "episodes": len(records),
        **{verdict: counts[verdict] for verdict in ("right", "wrong", "asked", "declined")},
        "llm_calls": sum(record["llm_calls"] for record in records),
        "plan_ms": round(usual, 2),
        "plan_large_ms": round(large, 2),
        "scale_ratio": round(large / usual, 2),
    }


def _planning_ms(row: Row, times: int) -> float:
    site, start = row.site(times), time.thread_time()
    plan_without_robot(row.text, site, declarations())
    return 1000 * (time.thread_time() - start)
