// Elements are made here alone, and a string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";
const CONFIRM_MS = 5000;

export const $ = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

// A live region is read aloud at each change, so the same text is not set again.
export function write(element, text, tone) {
  if (element.textContent !== text) element.textContent = text;
  if (tone !== undefined) element.dataset.tone = tone;
}

export const chip = (text, tone) => html("span", { class: "chip", "data-tone": tone }, text);

// A second press confirms. A dialog would cover the stop button.
export function twice(button, first, second, act) {
  let timer = 0;
  const disarm = () => {
    clearTimeout(timer);
    timer = 0;
    button.textContent = first();
  };
  button.addEventListener("click", () => {
    if (timer) {
      disarm();
      act();
    } else {
      button.textContent = second();
      timer = setTimeout(disarm, CONFIRM_MS);
    }
  });
  return button;
}
