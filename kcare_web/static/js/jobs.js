// The job queue: routines, what waits, what is asked, and how the last jobs ended.

import { command, read } from "./api.js";
import { $, chip, fill, html, twice, write } from "./dom.js";
import { permit } from "./status.js";
import { on, state } from "./store.js";
import { knows, named, when, word } from "./words.js";

const SHOWN_MS = 1500, HIDDEN_MS = 10000, MAX_OPEN = 100, MAX_ENDED = 20;
const TONES = { succeeded: "good", failed: "bad", timed_out: "bad", rejected: "bad", cancelled: "", replanned: "warn" };
const ROBOT_TONES = { idle: "good", busy: "busy", unfit: "warn", lost: "bad" };
let asked = -Infinity, turn = 0;
const drawn = new Map();

const act = (job, verb, body) => command(`jobs/${job.id}/${verb}`, body).then(list);
const button = (text, click, more) => html("button", { "data-needs": "operator", click, ...more }, text);

function standing({ status, waits_for: waits }) {
  if (status in TONES) return chip(word(`job.${status}`), TONES[status]);
  if (status === "cancelling") return chip(word("job.cancelling"), "warn");
  if (status !== "pending") return chip(word("working"), "busy");
  return waits === "answer" ? chip(word("run.clarify"), "warn") : chip(word(`waits.${waits}`), "");
}

function question(job) {
  const option = (text) => button(knows(`answer.${text}`) ? word(`answer.${text}`) : named(text), () => act(job, "answer", { text }));
  return html("div", { class: "asks" }, html("p", {}, job.question), html("div", { class: "row" }, job.options.map(option)));
}

function item(job) {
  const ended = job.status in TONES, timed = ["time", "schedule"].includes(job.waits_for);
  const facts = [`#${job.id}`, timed ? word("nextRun", when(job.due)) : when(job.updated), job.robot, job.asker];
  const cancel = twice(button(word("cancel"), () => {}), () => word("cancel"), () => word("reallyCancel"), () => act(job, "cancel"));
  const again = ended && !["succeeded", "replanned"].includes(job.status) && !job.schedule;
  return html("li", {},
    html("div", {}, job.text,
      html("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
      job.otherwise.map((text) => html("p", { class: "quiet" }, word("otherwise", text))),
      ended && job.status !== "cancelled" && html("p", { class: "quiet" }, job.message)),
    standing(job),
    again && button(word("answer.retry"), () => act(job, "retry")),
    !ended && !job.options.includes("cancel") && cancel,
    job.waits_for === "answer" && question(job));
}

const robot = ({ name, state: now, detail }) => html("li", {},
  html("div", {}, name, detail && html("p", { class: "quiet", lang: "en" }, detail)), chip(word(`robot.${now}`), ROBOT_TONES[now]));

// A row that has not changed stays in place, with its focus and a first press of its button.
function show(id, rows, draw, none) {
  const before = drawn.get(id) ?? new Map(), list = $(id);
  const keyed = rows.map((row) => [JSON.stringify([row, state.language]), row]);
  const now = new Map(keyed.map(([key, row]) => [key, before.get(key) ?? draw(row)]));
  drawn.set(id, now);
  const wanted = [...now.values()];
  if (!wanted.length) return fill(list, html("li", { class: "quiet" }, word(none)));
  for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => list.children[index] === child || list.insertBefore(child, list.children[index] ?? null));
}

async function list() {
  const shown = state.tab === "jobs", mine = ++turn;
  asked = Infinity;
  const queue = await read(`jobs?ended=${shown}`);
  if (mine !== turn) return;
  asked = performance.now();
  write($("jobs-trouble"), queue ? "" : word("noStore"));
  if (!queue) return;
  const asking = (job) => job.waits_for === "answer";
  $("job-asks").hidden = shown || !queue.jobs.some(asking);
  if (!shown) return;
  const open = queue.jobs.filter((job) => !(job.status in TONES)).sort((a, b) => asking(b) - asking(a));
  const ended = queue.jobs.filter((job) => job.status in TONES && job.origin !== "part").sort((a, b) => b.updated - a.updated);
  show("open-jobs", open.slice(0, MAX_OPEN), item, "noJob");
  show("ended-jobs", ended.slice(0, MAX_ENDED), item, "noJob");
  show("fleet", queue.robots.filter((each) => each.state !== "gone").map(({ seen, ...rest }) => rest), robot, "noWorker");
  permit();
}

on("tab language", () => state.me && list());
on("tick", (now) => state.me && now - asked > (state.tab === "jobs" ? SHOWN_MS : HIDDEN_MS) && list());
$("add-job").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await command("jobs", { text: $("job").value })) $("add-job").reset();
  list();
});
