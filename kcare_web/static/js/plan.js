// The running request, and what the robot believes.

import { command } from "./api.js";
import { $, chip, fill, html, write } from "./dom.js";
import { on, state } from "./store.js";
import { ago, knows, named, stopCause, word } from "./words.js";

const TONES = { "": "good", cancelled: "warn", refused: "warn", not_understood: "warn" };
export const toneOf = (code) => TONES[code] ?? "bad";

for (const verb of ["pause", "resume", "cancel"]) $(verb).addEventListener("click", () => command(verb));

function title({ name, inputs }) {
  const things = inputs.split(">>").map(named).join(" → ");
  return knows(`do.${name}`) ? word(`do.${name}`, things) : `${name} ${things}`;
}

function line(step, index, steps) {
  const repairs = steps.slice(0, index).findLast((each) => each.state === "failed" || each.state === "cancelled");
  const since = steps.slice(steps.indexOf(repairs) + 1, index);
  // A repair lasts until the step that failed has been done again.
  const repair = repairs?.state === "failed" && !since.some((each) => each.name === repairs.name);
  const detail = ["running", "failed"].includes(step.state) && stopCause(step.detail);
  return html("li", { class: step.state },
    html("div", {}, title(step), detail && html("p", { class: "quiet", lang: "en" }, detail)),
    repair && chip(word("repair"), "warn"),
    html("span", { class: "quiet" }, word(`step.${step.state}`)));
}

on("run language floor", () => {
  const run = state.run ?? { state: "idle", steps: [] }, going = ["running", "paused"].includes(run.state);
  write($("instruction"), run.state === "idle" ? word("noRequest") : `“${run.instruction}”`);
  $("instruction").classList.toggle("quiet", run.state === "idle");
  const steps = run.steps.filter((step) => going || step.state !== "pending");
  fill($("steps"), steps.map(line)).classList.toggle("paused", run.state === "paused");
  write($("outcome"), run.state === "ended" && run.code !== "clarify" ? stopCause(run.message) : "", toneOf(run.code));
  $("pace").hidden = !going;
  $("pause").hidden = run.state === "paused";
  $("resume").hidden = run.state !== "paused";
});

const age = ({ stamp, source }) =>
  source === "site" ? word("notSeen") : state.link === "live" ? ago(state.pulse.now - stamp) : word("unknown");

function place({ place }) {
  return place ? (knows(`place.${place}`) ? word(`place.${place}`) : named(place)) : word("unknown");
}

on("beliefs language floor", () => {
  fill($("beliefs"), (state.beliefs?.objects ?? []).map((belief) => html("tr", {},
    html("td", {}, html("span", { class: "swatch", style: { background: state.floor?.objects[belief.name] } }), named(belief.name)),
    html("td", {}, place(belief)),
    html("td", { class: "quiet" }, age(belief)))));
});

on("tick", () => state.beliefs?.objects.forEach((belief, row) => write($("beliefs").rows[row].cells[2], age(belief))));
