// The tour: starting it, watching its map grow, and confirming what it found.

import { command, read } from "./api.js";
import { $, all, fill, html, svg, write } from "./dom.js";
import { backdrop, box } from "./map.js";
import { toneOf } from "./plan.js";
import { permit } from "./status.js";
import { on, state } from "./store.js";
import { word } from "./words.js";

const FURNITURE = ["surface", "seat", "bin", "furniture"];
let listed = "", touring = false;

// What is unticked stays out of the site. The name of a person cannot be guessed.
function item({ number, name, kind, height, has_drawer }) {
  const kinds = FURNITURE.includes(kind) ? [...FURNITURE, ...(has_drawer ? ["drawer"] : [])] : [kind], label = word("find", number);
  return html("li", { "data-number": number },
    html("label", {}, html("input", { type: "checkbox", checked: "" }), ` ${number}`),
    html("input", { type: "text", value: kind === "person" ? "" : name, maxlength: 80, "aria-label": `${label}: ${word("name")}`, placeholder: word("name") }),
    html("select", { "aria-label": `${label}: ${word("what")}` },
      kinds.map((each) => html("option", { value: each, ...(each === kind && { selected: "" }) }, word(`find.${each}`)))),
    kind === "surface" && html("span", { class: "quiet" }, `${height.toFixed(2)} m`));
}

// The levels of a shelf stand in one place, and share a label.
function draw({ map, finds }) {
  const spots = Map.groupBy(finds, ({ pose }) => pose.join());
  fill($("tour-map"), backdrop($("tour-map"), map),
    finds.filter(({ kind }) => kind !== "room").map((find) => box(find)),
    [...spots.values()].map((same) => svg("text", { x: same[0].pose[0], y: -same[0].pose[1] }, same.map(({ number }) => number).join(", "))));
}

async function show() {
  const tour = state.tab === "home" && (await read("site/tour"));
  if (!tour) return;
  const admin = state.me?.role === "admin";
  touring = tour.touring;
  $("tour").hidden = !(touring || tour.finds.length || $("tour-result").textContent);
  $("tour-start").hidden = !(admin && touring) || tour.running;
  $("tour-end").hidden = !tour.running;
  $("tour-map").toggleAttribute("hidden", !(tour.map && (touring || tour.finds.length)));
  $("finds").hidden = !admin || tour.running || !(tour.finds.length || (touring && tour.map));
  $("finds-vouch").hidden = !touring;
  if (tour.map) draw(tour);
  if (listed !== (listed = JSON.stringify([tour.finds, state.language]))) fill($("finds-list"), tour.finds.map(item));
  permit();
}

on("tab home language", show);
on("work", ({ action, status, code, message }) => {
  if (!["tour", "confirm"].includes(action)) return;
  write($("tour-result"), message || word("working"), status === "running" ? "busy" : toneOf(code));
  show();
});

$("tour-alone").addEventListener("click", () => command("site/tour", {}));
$("tour-led").addEventListener("click", () => command("site/tour", { led: true }));
$("tour-end").addEventListener("click", () => command("site/tour/end"));

$("finds").addEventListener("submit", (event) => {
  event.preventDefault();
  const ticked = all("#finds-list li").filter((row) => row.querySelector("[type=checkbox]").checked);
  const names = ticked.map((row) => row.querySelector("[type=text]"));
  const unnamed = names.find((input) => !input.value.trim());
  if (unnamed) return unnamed.focus(), write($("tour-result"), word("findUnnamed"), "warn");
  const finds = ticked.map((row, index) => ({ number: Number(row.dataset.number), name: names[index].value, kind: row.querySelector("select").value }));
  command("site/finds", { finds, done: touring });
});
