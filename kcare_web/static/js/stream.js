// The live events. `link` is "live" only while both the server and the robot are heard.

import { read } from "./api.js";
import { change, set, state } from "./store.js";

const SILENT_MS = 2000, DEAD_MS = 6000, AGAIN_MS = 1000;
let socket = null, seen = 0, heard = -Infinity, opened = -Infinity, lead = Infinity;

function hear({ data: text }) {
  const { kind, id, data } = JSON.parse(text);
  seen = id ?? seen;
  if (kind === "state") return Object.entries(data).forEach((part) => set(...part));
  if (kind === "pulse") {
    // The quickest pulse so far shows how long this one was on its way.
    const now = performance.now(), offset = now - data.sent * 1000;
    lead = Math.min(lead + 0.1, offset);
    heard = now - (offset - lead);
  }
  set(kind, data);
  judge();
}

function judge() {
  const silent = socket?.readyState !== WebSocket.OPEN || performance.now() - heard > SILENT_MS;
  const trouble = silent ? "noConnection" : state.pulse.live ? "" : "noRobot";
  change("link", trouble ? "lost" : "live");
  if (state.pulse || performance.now() > DEAD_MS) change("trouble", trouble);
}

export function tell(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = new WebSocket(new URL(`api/events?after=${seen}`, location.href.replace(/^http/, "ws")));
  opened = performance.now();
  lead = Infinity;
  socket.onmessage = hear;
  // A refused socket does not say why. This call finds out whether the session has ended.
  socket.onclose = () => (judge(), read("session"));
}

export function keepConnected() {
  const look = () => {
    const now = performance.now(), closed = !socket || socket.readyState === WebSocket.CLOSED;
    if (state.me && (closed ? now - opened > AGAIN_MS : now - Math.max(heard, opened) > DEAD_MS)) connect();
    judge();
    set("tick", now);
  };
  setInterval(look, 500);
  look();
}
