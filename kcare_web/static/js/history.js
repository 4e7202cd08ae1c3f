// Past runs, each with its causal tree and its keyframes.

import { read } from "./api.js";
import { $, all, chip, fill, html } from "./dom.js";
import { toneOf } from "./plan.js";
import { on, state } from "./store.js";
import { knows, when, word } from "./words.js";

const MAX_DEPTH = 8, MAX_TEXT = 300;

const tone = (outcome) => (outcome === "succeeded" ? "good" : !outcome || outcome === "clarify" ? "warn" : toneOf(outcome));
const verdict = (outcome) => word(knows(`run.${outcome}`) ? `run.${outcome}` : "run.failed");

// But for a plan's steps, a record's last effect goes on at its depth, or a long run would be a staircase.
function tree({ records, chain }) {
  const told = records.filter((record) => record.kind !== "frame"), ids = new Set(told.map((record) => record.id));
  const effects = new Map();
  for (const record of told) {
    const cause = ids.has(record.cause) && record.cause < record.id ? record.cause : 0;
    effects.set(cause, [...(effects.get(cause) ?? []), record]);
  }
  const sequel = ({ id }) => effects.get(id)?.slice(-1).find((each) => each.kind !== "step");
  function items(record, depth) {
    const made = [];
    for (let next = record; next; next = sequel(next)) {
      const asides = (effects.get(next.id) ?? []).filter((each) => each !== sequel(next)).flatMap((each) => items(each, depth + 1));
      const nested = asides.length > 0 && depth < MAX_DEPTH;
      made.push(html("li", { class: chain.includes(next.id) ? "cause" : "" },
        html("div", {}, html("strong", {}, next.fault || next.kind), ` ${next.text.slice(0, MAX_TEXT)}`),
        nested && html("ul", { class: "tree" }, asides)), ...(nested ? [] : asides));
    }
    return made;
  }
  return html("ul", { class: "tree", lang: "en" }, (effects.get(0) ?? []).map((root) => items(root, 0)));
}

async function show(id) {
  const path = `runs/${encodeURIComponent(id)}`, story = await read(path);
  if (!story) return;
  for (const button of all("#runs button")) button.ariaCurrent = button.dataset.run === id;
  const frames = story.records.filter((record) => record.kind === "frame");
  const picture = ({ text, stamp }) =>
    html("img", { src: `api/${path}/frames/${encodeURIComponent(text)}`, alt: `${word("keyframes")}, ${when(stamp)}`, loading: "lazy" });
  fill($("story"),
    html("h2", {}, `“${story.request.slice(0, MAX_TEXT)}”`),
    html("p", { "data-tone": tone(story.outcome) }, story.message || verdict(story.outcome)),
    story.advice && html("p", {}, html("strong", {}, word("advice")), " ", html("span", { lang: "en" }, story.advice)),
    frames.length > 0 && [html("h3", {}, word("keyframes")), html("div", { class: "keyframes" }, frames.map(picture))],
    html("h3", {}, word("causes")), tree(story));
  $("story").scrollIntoView({ block: "nearest" });
}

async function list() {
  const runs = state.tab === "history" && (await read("runs?limit=50"));
  if (!runs) return;
  const item = ({ run_id, request, stamp, outcome }) => html("li", {},
    html("button", { "data-run": run_id, click: () => show(run_id) },
      html("div", {}, request.slice(0, MAX_TEXT), html("p", { class: "quiet" }, when(stamp))), chip(verdict(outcome), tone(outcome))));
  fill($("runs"), runs.length ? runs.map(item) : html("li", { class: "quiet" }, word("noRequest")));
}

on("tab language", list);
on("run", (run) => run.state === "ended" && list());
