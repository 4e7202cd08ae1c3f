// What the page knows, and who is told when a part of it changes.

export const state = { link: "lost" };
const listeners = [];

export function on(kinds, listener) {
  listeners.push([kinds.split(" "), listener]);
}

export function set(kind, value) {
  state[kind] = value;
  for (const [kinds, listener] of listeners) if (kinds.includes(kind)) listener(value);
}

export function change(kind, value) {
  if (state[kind] !== value) set(kind, value);
}
