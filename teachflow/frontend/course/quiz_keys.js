// The keyboard in a quiz: arrows move between radio buttons, and Enter checks the answer.
// This runs once for each question, but a page needs it only once.

const RADIO = ".tf-options input[type=radio]";
const ANSWER = ".tf-answer input, .tf-answer textarea";

/**
 * ipywidgets gives radio buttons no name, so the browser sees no group.
 * @param {Event} event
 */
function joinGroup({ target }) {
  if (!(target instanceof HTMLInputElement) || !target.matches(RADIO) || target.name) return;
  const name = `tf-${Math.random()}`;
  for (const radio of target.closest(".tf-options")?.querySelectorAll(RADIO) ?? []) {
    radio.setAttribute("name", name);
  }
}

/**
 * In a box of several lines, a plain Enter starts a new one, unless the last is empty already.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} field
 */
function asksForCheck(event, field) {
  if (event.key !== "Enter" || event.isComposing) return false;
  if (!(field instanceof HTMLTextAreaElement) || event.shiftKey || event.ctrlKey || event.metaKey)
    return true;
  return field.selectionStart === field.value.length && field.value.endsWith("\n");
}

/**
 * JupyterLab would take these keys to change the cell, or to run it.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const field = event.target;
  if (!(field instanceof HTMLElement) || !field.matches(ANSWER)) return;
  if (event.key.startsWith("Arrow") && field.matches(RADIO)) {
    joinGroup(event);
    event.stopPropagation();
  } else if (asksForCheck(event, field)) {
    event.preventDefault();
    event.stopPropagation();
    // The kernel must have the text before it gets the click.
    if (!field.closest(".tf-options")) field.dispatchEvent(new Event("change", { bubbles: true }));
    const button = field.closest(".tf-question")?.querySelector(".tf-check");
    if (button instanceof HTMLElement) button.click();
  }
}

if (!("teachflowQuizKeys" in window)) {
  Object.assign(window, { teachflowQuizKeys: true });
  window.addEventListener("focusin", joinGroup, true);
  window.addEventListener("keydown", onKey, true);
}

export default { render() {} };
