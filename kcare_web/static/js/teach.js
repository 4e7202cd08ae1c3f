// Teaching the home: what the robot faces, what is drawn on the map, and where the robot is.

import { command, notice } from "./api.js";
import { $, fill, html, write } from "./dom.js";
import { sketch } from "./map.js";
import { toneOf } from "./plan.js";
import { on, state } from "./store.js";
import { word } from "./words.js";

const SHOWN = ["surface", "object", "person", "drawer", "travel", "bin", "furniture", "dock"];
const DRAWN = ["room", "private", "keep-out"], LOCATED = ["here", "docked"];

const kind = () => $("lesson").value;
const pointed = () => DRAWN.includes(kind()) || kind() === "here";
const points = () => $("lesson-points").value.replace(/\s*,\s*/g, ",").split(/\s+/).filter(Boolean)
  .map((point) => point.split(",").map((number) => (number ? Number(number) : NaN)));
const whole = (point) => point.length === 2 && point.every(Number.isFinite);

function showForm() {
  const named = ![...LOCATED, "dock"].includes(kind());
  write($("lesson-help"), word(`teachHelp.${DRAWN.includes(kind()) ? "drawn" : kind()}`));
  $("lesson-naming").hidden = !($("lesson-name").required = named);
  $("lesson-pointing").hidden = !($("lesson-points").required = pointed());
  sketch(state.tab === "home" && pointed() ? points().filter(whole) : []);
}

// Only an admin changes the site.
on("me language", () => {
  const kinds = state.me?.role === "admin" ? [...SHOWN, ...DRAWN, ...LOCATED, "remove"] : LOCATED, chosen = kind();
  fill($("lesson"), kinds.map((each) => html("option", { value: each }, word(`teach.${each}`))));
  if (kinds.includes(chosen)) $("lesson").value = chosen;
  showForm();
});
on("tab", showForm);
$("lesson").addEventListener("change", () => (($("lesson-points").value = ""), showForm()));
$("lesson-points").addEventListener("input", showForm);

$("map").addEventListener("click", ({ clientX, clientY }) => {
  if (state.tab !== "home" || !pointed()) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform($("map").getScreenCTM().inverse());
  const kept = kind() === "here" && points().length > 1 ? "" : $("lesson-points").value;
  $("lesson-points").value = `${kept} ${x.toFixed(2)},${(-y).toFixed(2)}`.trim();
  showForm();
});

$("teach").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = $("lesson-name").value, corners = points();
  const enough = kind() === "here" ? corners.length === 2 : corners.length > 2;
  if (pointed() && !(enough && corners.every(whole))) return notice($("lesson-help").textContent);
  if (kind() === "here") {
    const [[x, y], [toX, toY]] = corners;
    return command("site/pose", { pose: [x, y, Math.atan2(toY - y, toX - x)] });
  }
  if (kind() === "docked") return command("site/pose", {});
  if (kind() === "remove") return command("site/removals", { name });
  if (pointed()) return command("site/zones", { kind: kind(), name, corners });
  command("site/lessons", kind() === "dock" ? { kind: kind() } : { kind: kind(), name });
});

on("work", ({ action, status, code, message }) => {
  if (!["teach", "locate"].includes(action)) return;
  write($("lesson-result"), status === "running" ? word("working") : message, status === "running" ? "busy" : toneOf(code));
  if (status === "succeeded") ($("lesson-points").value = ""), showForm();
});
