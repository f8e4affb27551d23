// ipywidgets gives radio buttons no name, so the browser sees no group, and JupyterLab takes the arrow keys to change
// cell. This runs once for each question, but a page needs it only once.

const RADIO = ".tf-options input[type=radio]";

function joinGroup({ target }) {
  if (!target.matches?.(RADIO) || target.name) return;
  const name = `tf-${Math.random()}`;
  for (const radio of target.closest(".tf-options").querySelectorAll(RADIO)) radio.name = name;
}

function leaveArrowsToBrowser(event) {
  if (event.key?.startsWith("Arrow") && event.target.matches?.(RADIO)) {
    joinGroup(event);
    event.stopPropagation();
  }
}

if (!window.teachflowRadios) {
  window.teachflowRadios = true;
  window.addEventListener("focusin", joinGroup, true);
  window.addEventListener("keydown", leaveArrowsToBrowser, true);
}

export default { render() {} };
