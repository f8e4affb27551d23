// Builds elements and words. Children are appended as nodes or as text, never parsed as HTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      Object.entries(value).forEach(([key, to]) => element.style.setProperty(key, to));
    else if (value != null && (value !== false || name.startsWith("aria-")))
      element.setAttribute(name, value);
  }
  element.append(
    ...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""),
  );
  return element;
}

/** `h("p.caption.muted", {...}, ...children)`. Each class gets the prefix `tf-`. */
function h(selector, attributes = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.map((each) => `tf-${each}`));
  return fill(element, attributes, children);
}

function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  back: "M3.5 3.5h2v9h-2zM12.5 3.5v9L6 8z",
  forward: "M10.5 3.5h2v9h-2zM3.5 3.5v9L10 8z",
  file: "M3 1h6.5L13 4.5V15H3zm1.3 1.3v11.4h7.4V5.6H8.4V2.3z",
  folder: "M1 2.5h5l1.5 1.5H15v9.5H1zm1.3 2.8v6.9h11.4V5.3z",
};

function icon(name) {
  const path = svg("path", { d: ICONS[name], "fill-rule": "evenodd" });
  return svg("svg", { viewBox: "0 0 16 16", class: "tf-icon", "aria-hidden": true }, path);
}

/** `data-focus` names a control, so that it keeps the focus when the view is drawn again. */
function button(label, onclick, attributes = {}) {
  return h("button.button", { type: "button", onclick, "data-focus": label, ...attributes }, label);
}

function iconButton(name, label, onclick) {
  return h(
    "button.button.square",
    { type: "button", onclick, "aria-label": label, title: label },
    icon(name),
  );
}

/** Text in which `backticks` mark code. */
const prose = (text) => text.split("`").map((piece, place) => (place % 2 ? h("code", {}, piece) : piece));
const number = (count) => count.toLocaleString("en-US");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function seconds(time) {
  if (time < 1) return `${Math.round(time * 1000)} ms`;
  if (time < 60) return `${time.toFixed(1)} s`;
  return `${Math.floor(time / 60)} min ${Math.floor(time % 60)} s`;
}

function groupBy(things, keyOf) {
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(thing);
  }
  return groups;
}

/** Scrolls `box` alone. `scrollIntoView` would move the whole notebook too. */
function scrollWithin(box, element) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const shift = (start, end, low, high) =>
    start < low ? start - low - 24 : end > high ? Math.min(end - high + 24, start - low) : 0;
  box.scrollTop += shift(inner.top, inner.bottom, outer.top, outer.bottom);
  box.scrollLeft += shift(inner.left, inner.right, outer.left, outer.right);
}
