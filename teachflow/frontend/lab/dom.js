// Builds elements from text. Nothing here parses HTML, since titles and reasons come from notebooks.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...Child} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @param {string} className @param {() => unknown} action @param {...Child} children */
export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

/** Text in which `backticks` mark code. @param {string} text */
export function prose(text) {
  return text.split("`").map((part, place) => (place % 2 ? element("code", "", part) : part));
}

/** @param {URL} address */
export function linkStyles(address) {
  document.head.append(Object.assign(element("link", ""), { rel: "stylesheet", href: address.href }));
}
