// The home from above, in metres. The map's y points up the screen.

import { command } from "./api.js";
import { $, all, fill, html, svg } from "./dom.js";
import { on, state } from "./store.js";
import { named } from "./words.js";

const NUDGE_M = 0.05, DOT_M = 0.075, MARGIN_M = 0.1;
const objects = svg("g"), moving = svg("g"), sketched = svg("g");
let drawn = "";

const at = ([x, y, yaw = 0]) => `translate(${x} ${-y}) rotate(${(-yaw * 180) / Math.PI})`;
const points = (corners) => corners.map(([x, y]) => `${x},${-y}`).join(" ");
const from = ([x, y, yaw], ahead, left) =>
  [x + ahead * Math.cos(yaw) - left * Math.sin(yaw), y + ahead * Math.sin(yaw) + left * Math.cos(yaw)];

export function box({ kind, pose, size: [depth, width] }, grown = 0) {
  const style = grown ? "slow" : ["person", "furniture"].includes(kind) ? kind : "piece";
  const shape = { x: -depth / 2 - grown, y: -width / 2 - grown, width: depth + 2 * grown, height: width + 2 * grown };
  return svg("rect", { class: style, transform: at(pose), rx: grown || (kind === "person" ? 0.25 : 0.04), ...shape });
}

// A place's name stands before it, clear of the things on it.
function label({ name, kind, pose, size }, pieces) {
  const resting = pieces.some((other) => other.size[0] > size[0] && Math.hypot(other.pose[0] - pose[0], other.pose[1] - pose[1]) < other.size[1] / 2);
  const room = Math.abs(Math.cos(pose[2])) > 0.7 ? 0.08 + 0.055 * named(name).length : 0.15;
  const [x, y] = ["person", "furniture"].includes(kind) ? pose : from(pose, size[0] / 2 + room + (resting ? 0.05 : 0), resting ? 0.15 : 0);
  return svg("text", { x, y: -y }, named(name));
}

export const sketch = (corners) => fill(sketched,
  svg("polygon", { class: "sketch", points: points(corners) }),
  corners.map(([x, y]) => svg("circle", { class: "sketch", cx: x, cy: -y, r: 0.05 })));

// Fits a drawing's view to a map, and gives the map's image.
export function backdrop(drawing, { origin, size: [width, height], picture }) {
  const corners = [[0, 0], [width, 0], [0, height], [width, height]].map((corner) => from(origin, ...corner));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => -y)];
  const [left, top] = [Math.min(...xs) - MARGIN_M, Math.min(...ys) - MARGIN_M];
  drawing.setAttribute("viewBox", [left, top, Math.max(...xs) + MARGIN_M - left, Math.max(...ys) + MARGIN_M - top].join(" "));
  return svg("image", { href: picture, width, height, transform: `${at(origin)} scale(1 -1)` });
}

on("floor language", () => {
  if (!state.floor) return;
  const { pieces, keep_out, rooms, dock, slow_within, simulated } = state.floor;
  fill($("map"),
    backdrop($("map"), state.floor),
    pieces.filter((piece) => piece.kind === "person").map((piece) => box(piece, slow_within)),
    Object.values(keep_out).map((zone) => svg("polygon", { class: "keep-out", points: points(zone) })),
    Object.entries(rooms).map(([name, room]) =>
      svg("polygon", { class: room.private ? "room private" : "room", points: points(room.corners) }, svg("title", {}, name))),
    dock && svg("circle", { class: "dock", transform: at(dock), r: state.floor.robot_radius }),
    pieces.map((piece) => box(piece)),
    moving, objects, sketched,
    pieces.map((piece) => label(piece, pieces)));
  $("nudge").hidden = !simulated;
  fill($("nudged"), Object.keys(state.floor.objects).map((name) => html("option", { value: name }, named(name))));
});

// Where it was last seen, if that fits the belief. Otherwise in a row on its place.
function spot(belief) {
  const piece = state.floor.pieces.find((each) => each.name === belief.place), seen = state.pulse.seen[belief.name];
  if (!piece) return belief.place ? state.pulse.pose : null;
  if (seen && Math.hypot(seen[0] - piece.pose[0], seen[1] - piece.pose[1]) < Math.max(...piece.size) / 2) return seen;
  const row = state.beliefs.objects.filter((each) => each.place === belief.place);
  return from(piece.pose, 0, 2.6 * DOT_M * (row.indexOf(belief) - (row.length - 1) / 2));
}

on("pulse", ({ pose, people, route }) => {
  if (!state.floor || !$("map").clientWidth) return;
  const radius = state.floor.robot_radius, stopped = state.safety?.stopped ? "stopped" : "";
  fill(moving,
    svg("polyline", { class: "route", points: points(route) }),
    people.map(([x, y]) => svg("circle", { class: "legs", cx: x, cy: -y, r: 0.06 })),
    pose && svg("g", { class: `robot ${stopped}`, transform: at(pose) },
      svg("circle", { r: radius }), svg("path", { d: "M.7 0L-.4 .5L-.15 0L-.4 -.5z", transform: `scale(${radius})` })));
  const placed = (state.beliefs?.objects ?? []).map((belief) => [belief.name, spot(belief)]).filter(([, where]) => where);
  if (drawn === (drawn = JSON.stringify([placed, state.language]))) return;
  fill(objects, placed.map(([name, [x, y]]) =>
    svg("circle", { class: "object", cx: x, cy: -y, r: DOT_M, fill: state.floor.objects[name] ?? "grey" }, svg("title", {}, named(name)))));
});

for (const button of all("#nudge button")) {
  const { x, y } = button.dataset;
  button.addEventListener("click", () => command("nudge", { name: $("nudged").value, x: NUDGE_M * x, y: NUDGE_M * y }));
}
