// Signing in, and the tabs. Each other module looks after one part of the page.

import { call, read, send } from "./api.js";
import { $, all, write } from "./dom.js";
import { on, set, state } from "./store.js";
import { keepConnected } from "./stream.js";
import { loadWords, word } from "./words.js";
import "./ask.js";
import "./cameras.js";
import "./drive.js";
import "./health.js";
import "./history.js";
import "./jobs.js";
import "./map.js";
import "./people.js";
import "./plan.js";
import "./skills.js";
import "./status.js";
import "./teach.js";
import "./tour.js";

const AGAIN_MS = 1000;

async function route() {
  if (location.hash.startsWith("#link=")) {
    const link = location.hash;
    history.replaceState(null, "", location.pathname);
    if ((await call("POST", "session", { link })) && state.me !== undefined) location.reload();
  }
  const tabs = all("nav a"), shown = tabs.find((tab) => tab.hash === location.hash && !tab.hidden) ?? tabs[0];
  const name = (document.body.dataset.tab = shown.hash.slice(1));
  for (const tab of tabs) tab.ariaCurrent = tab === shown ? "page" : null;
  for (const card of all("[data-tabs]")) card.hidden = !card.dataset.tabs.split(" ").includes(name);
  if (state.me) set("tab", name);
}

on("me language", () => {
  const { me } = state;
  $("signed-out").hidden = me !== null;
  for (const id of ["signed-in", "stop", "status", "sign-out"]) $(id).hidden = !me;
  document.querySelector("nav [href='#people']").hidden = me?.role !== "admin";
  document.querySelector("nav [href='#home']").hidden = !me || me.role === "viewer";
  write($("me"), me ? `${me.name} · ${word(me.role)}` : "");
});

// The server may have come back with another home.
on("link home", async () => {
  const floor = state.link === "live" && (await read("map"));
  if (floor) set("floor", floor);
});

$("sign-out").addEventListener("click", () => send("DELETE", "session").then(() => location.reload()));
addEventListener("hashchange", route);

await loadWords();
await route();
while (state.me === undefined) {
  const me = await read("session");
  if (me) set("me", me);
  else await new Promise((done) => setTimeout(done, state.me === null ? 0 : AGAIN_MS));
}
await route();
keepConnected();
