// The nodes, and what the safety monitor warns of.

import { $, chip, fill, html } from "./dom.js";
import { on, state } from "./store.js";
import { knows, word } from "./words.js";

const TONES = { active: "good", failed: "bad", lost: "bad" };

on("nodes safety link language", () => {
  const live = state.link === "live", { safety } = state;
  fill($("nodes"), (state.nodes ?? []).map(({ node, state: now, detail }) => html("li", {},
    html("div", { lang: "en" }, node, detail && html("p", { class: "quiet" }, detail)),
    live ? chip(knows(`node.${now}`) ? word(`node.${now}`) : now, TONES[now] ?? "warn") : chip(word("unknown"), ""))));
  const limits = (safety?.authorities ?? []).filter((each) => each.limit).map((each) => `${each.resource}: ${each.limit}`);
  const told = [safety?.reason, ...(safety?.warnings ?? []), ...limits].filter(Boolean);
  fill($("warnings"), live && told.length
    ? told.map((text) => html("li", { lang: "en" }, text))
    : html("li", { class: "quiet" }, word(live ? "noWarning" : "unknown")));
});
