// The cameras and the simulated scene. Each is fetched only while it is on the screen.

import { send } from "./api.js";
import { $, fill, html, write } from "./dom.js";
import { on, state } from "./store.js";
import { ago, named, word } from "./words.js";

const PERIOD_MS = 600, OLD_S = 3;

function mark({ name, left, top, right, bottom }) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((share) => `${100 * share}%`);
  return html("div", { class: "mark", style: { left: x, top: y, width, height } }, html("span", {}, named(name)));
}

function camera(name) {
  const frame = html("div", { class: "frame" }), caption = html("figcaption");
  const figure = html("figure", { class: `${name} old` }, frame, caption);
  let taken = -Infinity, visible = false, shown = "", refusal = "";
  new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting)).observe(figure);

  function label() {
    const age = (performance.now() - taken) / 1000, old = age > OLD_S || state.link !== "live";
    figure.classList.toggle("old", old);
    write(caption, old ? `${word(name)}: ${refusal || (shown ? ago(age) : word("noPicture"))}` : word(name));
  }

  async function take() {
    const response = await send("GET", `cameras/${name}`), arrived = performance.now();
    refusal = response.status === 409 ? await response.json().then(({ code, message }) => (code === "refused" ? message : "")) : "";
    if (refusal) fill(frame);
    if (!response.ok) return label();
    const picture = html("img", { alt: word(name), src: URL.createObjectURL(await response.blob()) });
    await picture.decode();
    fill(frame, picture, JSON.parse(response.headers.get("X-Marks")).map(mark));
    URL.revokeObjectURL(shown);
    shown = picture.src;
    taken = arrived - 1000 * response.headers.get("X-Age");
    label();
  }

  async function poll() {
    const began = performance.now();
    if (visible && !document.hidden && state.link === "live") await take().catch(label);
    setTimeout(poll, Math.max(PERIOD_MS - (performance.now() - began), 100));
  }

  on("tick language link", label);
  label();
  poll();
  return figure;
}

on("floor", (floor) => {
  if (!$("cameras").children.length) fill($("cameras"), [floor.simulated && "scene", "head", "wrist"].filter(Boolean).map(camera));
});
