// The page that an alert's link opens. Only the button answers, since mail scanners open links too.

import { $ } from "./dom.js";
import { loadWords, word } from "./words.js";

await loadWords();

$("answer").addEventListener("click", async () => {
  const body = JSON.stringify({ token: location.hash.slice(1) });
  try {
    const response = await fetch("/api/acknowledgements", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    $("outcome").textContent = response.ok ? word("alertAnswered") : (await response.json()).message;
    $("answer").hidden = response.ok;
  } catch {
    $("outcome").textContent = word("notSent");
  }
});
