// A form for each skill, made from its declaration.

import { command, read } from "./api.js";
import { $, all, fill, html, write } from "./dom.js";
import { toneOf } from "./plan.js";
import { on, state } from "./store.js";
import { named, word } from "./words.js";

let skills = [];

function field({ name, description, kinds, words, numbers, required }) {
  const { pieces, objects } = state.floor;
  const names = [...(kinds.includes("object") ? Object.keys(objects) : []),
    ...pieces.filter((piece) => kinds.includes(piece.kind)).map((piece) => piece.name), ...words];
  const options = names.map((each) => html("option", { value: each }, named(each)));
  const attributes = { "data-name": name, ...(required && { required: "" }) };
  const hint = numbers && `${numbers.least} … ${numbers.most} ${numbers.unit}`;
  return html("label", {}, html("span", { lang: "en" }, html("strong", {}, name), ` ${description}`),
    numbers
      ? [html("input", { ...attributes, list: `words-${name}`, placeholder: hint }), html("datalist", { id: `words-${name}` }, options)]
      : html("select", attributes, html("option", { value: "" }, required ? "" : word("optional")), options));
}

function showForm() {
  const skill = skills.find((each) => each.name === $("skill").value);
  if (!skill || !state.floor) return;
  write($("skill-summary"), skill.summary);
  fill($("skill-fields"), skill.parameters.map(field));
}

$("skill").addEventListener("change", showForm);
on("language floor", showForm);

on("tab link", async () => {
  if (state.tab !== "skills" || state.link !== "live" || skills.length) return;
  skills = (await read("skills")) ?? [];
  fill($("skill"), skills.map(({ name }) => html("option", {}, name)));
  showForm();
});

$("skill-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const given = all("#skill-fields [data-name]").filter((each) => each.value.trim());
  command("skills", { name: $("skill").value, inputs: given.map((each) => `${each.dataset.name}=${each.value}`).join(" ") });
});
$("cancel-skill").addEventListener("click", () => command("cancel"));

on("work", ({ action, detail, status, code, message }) => {
  if (action === "skill") write($("skill-result"), `${detail}: ${message || status}`, status === "running" ? "busy" : toneOf(code));
});
