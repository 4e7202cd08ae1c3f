// Hold to drive. The server stops the base 0.3 s after the last message, whatever the reason.

import { notice } from "./api.js";
import { $, all, write } from "./dom.js";
import { on, state } from "./store.js";
import { tell } from "./stream.js";

const REPEAT_MS = 80;
const held = new Set();
let timer = 0;

function drive() {
  const axis = (more, less) => held.has(more) - held.has(less);
  for (const button of all("#pad button")) button.classList.toggle("held", held.has(button.dataset.key));
  tell({ linear: axis("ArrowUp", "ArrowDown"), angular: axis("ArrowLeft", "ArrowRight"), sent: state.pulse.sent });
  clearTimeout(timer);
  if (held.size) timer = setTimeout(drive, REPEAT_MS);
}

function press(key) {
  held.add(key);
  drive();
}

const lift = (key) => held.delete(key) && drive();
const liftAll = () => [...held].forEach(lift);

for (const button of all("#pad button")) {
  const { key } = button.dataset;
  button.addEventListener("pointerdown", (event) => {
    button.releasePointerCapture(event.pointerId);  // So that a finger which slides off lets go.
    if (!button.disabled && event.button === 0) press(key);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, () => lift(key));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

const keyOf = ({ key, target }) => ([" ", "Enter"].includes(key) ? target.dataset.key : key.startsWith("Arrow") && key);

$("pad").addEventListener("keydown", (event) => {
  if (!keyOf(event)) return;
  event.preventDefault();
  if (!event.repeat) press(keyOf(event));
});
$("pad").addEventListener("keyup", (event) => lift(keyOf(event)));
// A press moves the focus to its own button. Any other move lets go.
$("pad").addEventListener("focusout", ({ relatedTarget }) => relatedTarget?.matches("#pad :hover") || liftAll());
addEventListener("blur", liftAll);
document.addEventListener("visibilitychange", liftAll);

// After any of these, driving on takes a new press.
on("link tab", liftAll);
on("control", (holder) => holder?.device === state.me?.device || liftAll());
on("refusal", ({ message }) => (liftAll(), notice(message)));
on("safety", ({ stopped, authorities }) => {
  if (stopped) liftAll();
  write($("restraint"), authorities.find((each) => each.resource === "base")?.limit ?? "");
});
