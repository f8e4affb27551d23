// The packages that JupyterLab shares with its extensions. Their tokens and classes must be its own copies.

/** @param {string} name @returns {Promise<any>} */
async function shared(name) {
  const copies = Object.values(window._JUPYTERLAB.teachflow?.shared[name] ?? {});
  const copy = copies.find((each) => each.loaded) ?? copies[0];
  if (!copy) throw new Error(`teachflow needs ${name}, which this JupyterLab does not share`);
  return (await copy.get())();
}

/** @type {typeof import("@codemirror/language")} */
export const cmLanguage = await shared("@codemirror/language");
/** @type {typeof import("@codemirror/state")} */
export const cmState = await shared("@codemirror/state");
/** @type {typeof import("@codemirror/view")} */
export const cmView = await shared("@codemirror/view");
/** @type {typeof import("@lezer/common")} */
export const lezer = await shared("@lezer/common");
/** @type {typeof import("@lezer/highlight")} */
export const lezerHighlight = await shared("@lezer/highlight");
/** @type {typeof import("@lumino/widgets")} */
export const widgets = await shared("@lumino/widgets");
/** @type {typeof import("@jupyterlab/apputils")} */
export const apputils = await shared("@jupyterlab/apputils");
/** @type {typeof import("@jupyterlab/codeeditor")} */
export const codeeditor = await shared("@jupyterlab/codeeditor");
/** @type {typeof import("@jupyterlab/codemirror")} */
export const codemirror = await shared("@jupyterlab/codemirror");
/** @type {typeof import("@jupyterlab/docmanager")} */
export const docmanager = await shared("@jupyterlab/docmanager");
/** @type {typeof import("@jupyterlab/filebrowser")} */
export const filebrowser = await shared("@jupyterlab/filebrowser");
/** @type {typeof import("@jupyterlab/notebook")} */
export const notebook = await shared("@jupyterlab/notebook");
/** @type {typeof import("@jupyterlab/services")} */
export const services = await shared("@jupyterlab/services");
/** @type {typeof import("@jupyterlab/statedb")} */
export const statedb = await shared("@jupyterlab/statedb");
/** @type {typeof import("@jupyterlab/ui-components")} */
export const uiComponents = await shared("@jupyterlab/ui-components");
