// All that travels with each widget. The views themselves come once, in a model that every widget shares.

async function loadViews(model) {
  const library = await model.widget_manager.get_model(model.get("library"));
  library.teachflowModule ??= (() => {
    document.getElementById("teachflow-styles")?.remove();
    const styles = Object.assign(document.createElement("style"), {
      id: "teachflow-styles",
      textContent: library.get("styles"),
    });
    document.head.append(styles);
    return import(URL.createObjectURL(new Blob([library.get("script")], { type: "text/javascript" })));
  })();
  return library.teachflowModule;
}

async function render({ model, el }) {
  const { mount } = await loadViews(model);
  const link = await model.widget_manager.get_model(model.get("link"));
  const waiting = new Map();
  const hear = ({ ticket, answer, error }) => {
    const [resolve, reject] = waiting.get(ticket) ?? [];
    waiting.delete(ticket);
    if (error) reject?.(new Error(error));
    else resolve?.(answer);
  };
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const ticket = Math.random();
      waiting.set(ticket, [resolve, reject]);
      link.send({ ticket, request }, {});
    });
  let unmount;
  const draw = () => {
    unmount?.();
    unmount = mount(el, JSON.parse(link.get("payload")), ask);
  };
  link.on("msg:custom", hear);
  link.on("change:payload", draw);
  draw();
  return () => {
    link.off("msg:custom", hear);
    link.off("change:payload", draw);
    unmount();
  };
}

export default { render };
