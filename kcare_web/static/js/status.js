// The stop button, the banners, and who has control.

import { call, command, notice, send } from "./api.js";
import { $, all, fill, html, twice, write } from "./dom.js";
import { on, state } from "./store.js";
import { stopCause, when, word } from "./words.js";

const STOP_MS = 3000;

$("stop").addEventListener("click", async () => {
  const stopped = await send("POST", "stop", undefined, STOP_MS).then((reply) => reply.ok, () => false);
  notice(stopped ? "" : word("stopFailed"));
});
$("reset").addEventListener("click", () => command("reset"));
twice($("release"), () => word("openGripper"), () => word("holdTheLoad"), () => command("release"));
twice($("take-over"), () => word("takeOver"), () => word("reallyTakeOver"), () => command("control", { take_over: true }));
$("give-up").addEventListener("click", () => call("DELETE", "control"));

function status() {
  const { link, safety, run, nodes } = state;
  if (link !== "live" || !safety) return ["unknown", ""];
  if (safety.stopped) return ["stopped", "bad"];
  if (run?.state === "paused") return ["paused", "warn"];
  const commanded = safety.authorities.some((each) => each.resource !== "head");
  if (run?.state === "running" || commanded) return ["working", "busy"];
  if (safety.warnings.length || nodes?.some((node) => node.state !== "active")) return ["impaired", "warn"];
  return run?.code === "clarify" ? ["waiting", "warn"] : ["ready", "good"];
}

on("link safety run nodes language", () => {
  const [key, tone] = status();
  write($("status"), word(key), tone);
  document.body.dataset.link = state.link;
  $("stopped").hidden = !state.safety?.stopped;
  write($("stop-reason"), stopCause(state.safety?.reason ?? ""));
});

on("trouble language me", () => {
  $("offline").hidden = !(state.me && state.trouble);
  write($("offline"), word(state.trouble ?? ""));
});

on("alerts language", () => {
  const title = (kind) => word(["notice", "test"].includes(kind) ? "carerNeeded" : "callForHelp");
  const banner = ({ id, stamp, text, kind, told }) => html("div", { class: "banner" },
    html("p", {}, html("strong", {}, title(kind)), ` ${when(stamp)}: “${text}” `,
      told.length ? word("alertTold", told.join(", ")) : word("alertUntold")),
    html("button", { "data-needs": "operator", click: () => command("acknowledge", { id }) }, word("acknowledge")));
  fill($("alerts"), (state.alerts ?? []).map(banner));
  document.title = state.alerts?.length ? `${title(state.alerts.at(-1).kind)} kcare` : "kcare";
  permit();
});

export function permit() {
  const { me, control } = state, link = state.link === "live", mine = control?.device === me?.device;
  const operator = link && me?.role !== "viewer";
  const may = { link, operator, control: operator && (!control || mine) };
  for (const each of all("[data-needs]")) each.disabled = !may[each.dataset.needs];
  const holder = !control ? "" : mine ? word("youControl") : word("theyControl", control.name);
  write($("holder"), holder || (me?.role === "viewer" ? word("youWatch") : ""));
  $("take-over").hidden = !control || mine || me?.role === "viewer";
  $("give-up").hidden = !control || !mine;
}

on("link control me language", permit);
