// Marks what is followed, and what has happened so far, on whatever is drawn. It builds nothing, so it is quick.

function mark(element, states) {
  for (const [name, on] of Object.entries(states)) element.classList.toggle(`tf-${name}`, Boolean(on));
}

function paintThing(app, element) {
  const { lit, player } = app;
  const { key } = element.dataset;
  const thing = app.model.things.get(key);
  mark(element, {
    lit: lit.has(key),
    dim: lit.size && !lit.has(key),
    ahead: player.isAhead(key),
    now: player.current === thing,
  });
  element.setAttribute("aria-pressed", app.chosen.includes(key));
  const sign = element.querySelector(".tf-sign");
  if (!sign) return;
  element.dataset.status = player.statusOf(thing);
  sign.textContent = statusSign(element.dataset.status);
}

function paintWire({ lit, player, family }, wire) {
  const { from, to } = wire.dataset;
  const followed = lit.has(to) && (!from || (family && lit.has(from)));
  mark(wire, { lit: followed, dim: lit.size && !followed, ahead: player.isAhead(to) });
}

function paint(app) {
  const { model, player, body } = app;
  const each = (selector, action) => body.querySelectorAll(selector).forEach(action);
  const followed = [...app.lit].map((key) => model.nodeOf(model.things.get(key)).id);
  const litNodes = new Set(app.note ? app.note.nodes : followed);
  const now = player.current && model.nodeOf(player.current).id;
  mark(body, { midway: !player.finished });
  each("[data-key]", (element) => paintThing(app, element));
  each("[data-to]", (wire) => paintWire(app, wire));
  each("[data-node]", (element) => {
    const id = Number(element.dataset.node);
    mark(element, { lit: litNodes.has(id), now: id === now });
  });
}
