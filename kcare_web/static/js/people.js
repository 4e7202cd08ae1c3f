// Accounts, pairing and the log, for an admin.

import { call, command, read } from "./api.js";
import { $, fill, html, twice } from "./dom.js";
import { on, state } from "./store.js";
import { when, word } from "./words.js";

async function invite(name, role) {
  const made = await command("accounts", { name, role });
  if (!made) return;
  fill($("invitation"),
    html("p", {}, word("scan", made.name)),
    html("img", { src: made.qr, alt: word("qr") }),
    html("input", { readonly: "", value: made.link, "aria-label": word("link"), focus: (event) => event.target.select() }));
  $("invite").reset();
  list();
}

function account({ name, role }) {
  const remove = () => call("DELETE", `accounts?${new URLSearchParams({ name })}`).then(list);
  return html("li", {},
    html("div", {}, name, html("p", { class: "quiet" }, word(role))),
    html("button", { click: () => invite(name, role) }, word("pair")),
    name !== state.me.name && twice(html("button", {}, word("remove")), () => word("remove"), () => word("reallyRemove"), remove));
}

async function list() {
  if (state.tab !== "people") return;
  const [accounts, log] = await Promise.all([read("accounts"), read("log")]);
  fill($("accounts"), (accounts ?? []).map(account));
  fill($("log"), (log ?? []).map(({ stamp, account, action, detail, status }) => html("tr", {},
    html("td", { class: "quiet" }, when(stamp)), html("td", {}, account),
    html("td", {}, `${action} ${detail} `, html("span", { class: "quiet", lang: "en" }, status)))));
}

on("tab language", list);
$("invite").addEventListener("submit", (event) => {
  event.preventDefault();
  invite($("invitee").value, $("role").value);
});
