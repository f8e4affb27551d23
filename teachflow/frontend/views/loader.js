// All that travels with each widget. The views' modules come once, in a model that every widget shares.
// It imports nothing, since neither a widget nor a report has an address to import from.

/**
 * @typedef {object} WidgetModel The part of ipywidgets' models that is used here.
 * @property {(name: string) => string} get
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 * @property {(message: object, callbacks: object) => void} send
 * @property {boolean} [comm_live]
 * @property {{get_model(id: string): Promise<WidgetModel>}} widget_manager
 * @property {Promise<typeof import("./mount.js")>} [teachflowViews]
 */

/**
 * Gives each module an address.
 * @param {Record<string, string>} modules By path, each after those that it imports.
 */
function link(modules) {
  const addresses = new Map();
  for (const [path, source] of Object.entries(modules)) {
    const linked = source.replace(/(?<=from ")[^"]+\.js(?=";)/g, (name) => addresses.get(name));
    addresses.set(path, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  return addresses;
}

/** @param {Record<string, string>} modules @returns {Promise<typeof import("./mount.js")>} */
const load = (modules) => import(link(modules).get("mount.js"));

/** @param {WidgetModel} library */
async function loadViews(library) {
  const unpacked = new Blob([library.get("packed")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [modules, textContent] = await new Response(unpacked).json();
  const id = "teachflow-styles";
  document.getElementById(id)?.remove();
  document.head.append(Object.assign(document.createElement("style"), { id, textContent }));
  return load(modules);
}

/** @param {{model: WidgetModel, el: HTMLElement}} widget */
async function render({ model, el }) {
  const library = await model.widget_manager.get_model(model.get("library"));
  library.teachflowViews ??= loadViews(library);
  const { mount, connectionOver } = await library.teachflowViews;
  const data = await model.widget_manager.get_model(model.get("link")).catch(() => null);
  if (!data) return; // the kernel closed this view while the modules loaded
  /** @type {Record<string, (message: any) => void>} */
  const listeners = {};
  const connection = connectionOver({
    send: (message) => data.send(message, {}),
    listen: (hear) => Object.assign(listeners, { "msg:custom": hear }),
  });
  const ifLive = () => (data.comm_live === false ? null : connection);
  let view = mount(el, data.get("payload"), ifLive());
  listeners["change:payload"] = () => {
    view.dispose();
    view = mount(el, data.get("payload"), ifLive());
  };
  listeners.comm_live_update = () => view.connect(ifLive());
  listeners["comm:close"] = () => view.connect(null);
  for (const [event, listener] of Object.entries(listeners)) data.on(event, listener);
  return () => {
    for (const [event, listener] of Object.entries(listeners)) data.off(event, listener);
    view.dispose();
  };
}

/** @param {HTMLElement} element @param {Record<string, string>} modules @param {string} payload */
export async function showReport(element, modules, payload) {
  (await load(modules)).mount(element, payload);
}

export default { render };
