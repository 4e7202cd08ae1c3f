// The request box, the microphone, and the robot's questions.

import { call, command, notice } from "./api.js";
import { $, fill, html, write } from "./dom.js";
import { permit } from "./status.js";
import { on, set, state } from "./store.js";
import { named, word } from "./words.js";

const LONGEST_MS = 25000, HEARING_MS = 130000;
let recorder = null, asked = 0, sending = false;

async function ask(text) {
  if (sending) return false;
  sending = true;
  set("doubted", "");
  const work = await command("requests", { text });
  sending = false;
  asked = work?.id;
  explain();
  return Boolean(work);
}

// A request that is turned away while another runs is not on the plan.
function explain() {
  const { work, run } = state;
  if (work?.id === asked && work?.status === "failed" && (!work.result.run_id || run?.state !== "ended")) {
    if (work.result.run_id !== run?.run_id) notice(work.message);
    asked = 0;
  }
}

on("work", explain);

$("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = $("request").value, taken = (await ask(text)) || state.safety?.stopped;
  if (taken && $("request").value === text) $("request").value = "";
});

const choice = (label, click, kind = "primary") => html("button", { class: kind, "data-needs": "control", click }, label);

// There is none from a private room, or where the site lets no image reach this browser.
function portrait(run) {
  const image = html("img", { src: `api/runs/${encodeURIComponent(run.run_id)}/frames/question.jpg`, alt: run.message });
  image.addEventListener("error", () => { image.hidden = true; });
  return image;
}

on("run doubted language floor", () => {
  const { run, doubted } = state;
  const answer = (text) => () => command("answers", { run_id: run.run_id, text });
  let question = "", choices = [], picture = "";
  if (doubted) {
    question = word("didYouSay", doubted);
    choices = [choice(word("yes"), () => ask(doubted)), choice(word("no"), () => set("doubted", ""), "")];
  } else if (run?.code === "clarify") {
    question = run.message;
    if (run.options.join() === "yes,no") picture = portrait(run);
    choices = run.options.filter((option) => option !== "no").map((option) => choice(option === "yes" ? word("yes") : named(option), answer(option)));
    choices.push(choice(word(run.options[0] === "yes" ? "no" : "neither"), answer("no"), ""));
  }
  // "Where is it?" may be answered with a picture, too.
  const shown = run?.state === "ended" && !run.code && !run.steps.length && portrait(run);
  fill($("question"), question ? [html("p", {}, question), picture, html("div", { class: "row" }, choices)] : shown);
  permit();
});

async function understand(recording) {
  write($("hearing"), word("understanding"));
  const heard = await call("POST", "speech", recording, HEARING_MS);
  write($("hearing"), heard && !heard.text ? word("noSpeech") : "");
  if (!heard?.text) return;
  if (heard.doubtful && !heard.alarm) set("doubted", heard.text);
  else ask(heard.text);
}

$("microphone").addEventListener("click", async () => {
  if (recorder) return recorder.stop?.();
  recorder = {};
  const sound = await navigator.mediaDevices?.getUserMedia({ audio: true }).catch(() => null);
  if (!sound) {
    recorder = null;
    return notice(word("noMicrophone"));
  }
  recorder = new MediaRecorder(sound);
  const timer = setTimeout(() => recorder.stop(), LONGEST_MS);
  recorder.ondataavailable = ({ data }) => {
    clearTimeout(timer);
    sound.getTracks().forEach((track) => track.stop());
    recorder = null;
    $("microphone").ariaPressed = false;
    understand(data);
  };
  recorder.start();
  $("microphone").ariaPressed = true;
  write($("hearing"), word("listening"));
});
