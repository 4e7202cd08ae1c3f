// The page's words, in English, Korean and Vietnamese.

import { $, all } from "./dom.js";
import { set, state } from "./store.js";

const LANGUAGES = ["en", "ko", "vi"];
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const tables = {};
let language = "en";

const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

export const knows = (key) => own(tables[language], key) !== undefined;

export const word = (key, ...values) =>
  (own(tables[language], key) ?? key).replace(/\{(\d)\}/g, (_, index) => values[index]);

export const named = (name) => own(state.floor?.names[language], name) ?? name;

// The monitor words a stop for engineers, with the command that releases it.
export function stopCause(reason) {
  const cause = reason.replace(/^the robot is stopped: (.*); `kcare reset`.*$/, "$1");
  return cause === "safety/stop was called" ? word("askedToStop") : cause;
}

export function ago(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(language).format(-Math.floor(Math.max(seconds, 0) / size), unit);
}

export const when = (stamp) =>
  new Date(stamp * 1000).toLocaleString(language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function speak(chosen) {
  document.documentElement.lang = $("language").value = language = chosen;
  for (const each of all("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of all("[data-label]")) each.setAttribute("aria-label", word(each.dataset.label));
  for (const each of all("[data-hint]")) each.placeholder = word(each.dataset.hint);
  set("language", language);
}

// All are loaded at once, so that the language can change while the connection is lost.
export async function loadWords() {
  const load = async (code) => (tables[code] = await (await fetch(new URL(`../words/${code}.json`, import.meta.url))).json());
  await Promise.all(LANGUAGES.map(load));
  const wanted = [localStorage.language, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  speak(wanted.find((code) => LANGUAGES.includes(code)) ?? "en");
  $("language").addEventListener("change", (event) => speak((localStorage.language = event.target.value)));
}
