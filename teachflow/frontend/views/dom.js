// Builds elements. Children are appended as nodes or as text, never parsed as HTML: a payload is untrusted.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | Style | Listener>} Attributes */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {(event: any) => unknown} Listener */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child} children
 */
export function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      for (const [property, to] of Object.entries(value ?? {})) element.style.setProperty(property, to);
    } else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, String(value));
    }
  }
  append(element, children);
  return element;
}

/** @param {Element} element @param {Child} child */
function append(element, child) {
  if (Array.isArray(child)) for (const each of child) append(element, each);
  else if (child instanceof Node) element.append(child);
  else if (child != null && child !== false && child !== "") element.append(String(child));
}

/** @param {HTMLElement} element @param {Child[]} children */
export function replace(element, ...children) {
  element.replaceChildren();
  append(element, children);
}

/**
 * `h("p.caption.muted", {...}, ...children)`. Each class gets the prefix `tf-`.
 * @param {string} selector @param {Attributes} attributes @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.map((each) => `tf-${each}`));
  return fill(element, attributes, children);
}

/** @param {string} name @param {Attributes} attributes @param {Child[]} children */
export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/** @param {ParentNode} within @param {string} selector */
export const all = (within, selector) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * The first element whose `data-NAME` is `value`, which may hold anything.
 * @param {ParentNode} within @param {string} name @param {string | number} value
 * @returns {HTMLElement | null}
 */
export const find = (within, name, value) =>
  within.querySelector(`[data-${name}="${CSS.escape(String(value))}"]`);

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  back: "M3.5 3.5h2v9h-2zM12.5 3.5v9L6 8z",
  forward: "M10.5 3.5h2v9h-2zM3.5 3.5v9L10 8z",
  left: "M9.6 3l1.1 1.1L6.8 8l3.9 3.9L9.6 13l-5-5z",
  right: "M6.4 3L5.3 4.1 9.2 8l-3.9 3.9L6.4 13l5-5z",
  file: "M3 1h6.5L13 4.5V15H3zm1.3 1.3v11.4h7.4V5.6H8.4V2.3z",
  folder: "M1 2.5h5l1.5 1.5H15v9.5H1zm1.3 2.8v6.9h11.4V5.3z",
  key: "M4.5 4.5a3.5 3.5 0 1 0 3.4 4.3H11V11h1.5V8.8h1V11H15V7.2H7.9A3.5 3.5 0 0 0 4.5 4.5zm0 2a1.5 1.5 0 1 1 0 3 1.5 1.5 0 0 1 0-3z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name], "fill-rule": "evenodd" });
  return svg("svg", { viewBox: "0 0 16 16", class: "tf-icon", "aria-hidden": true }, path);
}

/**
 * `focus` names the control, so that it keeps the focus when the view is drawn again.
 * @param {string} classes @param {string} focus @param {Listener} onclick
 * @param {Attributes} attributes @param {Child[]} children
 */
export function control(classes, focus, onclick, attributes, ...children) {
  return h(`button${classes}`, { type: "button", onclick, "data-focus": focus, ...attributes }, children);
}

/** @param {string} label @param {Listener} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  control(".button", label, onclick, attributes, label);

/** @param {keyof typeof ICONS} name @param {string} label @param {Listener} onclick */
export const iconButton = (name, label, onclick) =>
  control(".button.square", label, onclick, { "aria-label": label, title: label }, icon(name));

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
export const prose = (text) =>
  text.split("`").map((piece, place) => (place % 2 ? h("code", {}, piece) : piece));

/** @param {Child[]} content */
export const muted = (...content) => h("span.muted", {}, content);

/**
 * A line of a description list.
 * @param {string} label @param {Child[]} content
 */
export const fact = (label, ...content) => [h("dt", {}, label), h("dd", {}, content)];
