// Buttons for files, and the preview of the one that is chosen.

import { control, h, muted } from "./dom.js";
import { drawShape } from "./shapes.js";

/** @import { Preview, Shape } from "./schema.js" */
/** @import { Store } from "./store.js" */

// Any other address in a saved notebook would call home as the view opened.
const INLINE_IMAGE = /^data:image\/(png|jpeg|svg\+xml);base64,/;

/**
 * What stands where the kernel's answer will.
 * @param {Store} store @param {string} what
 */
export const drawAbsent = (store, what) =>
  h(
    "p.muted",
    {},
    store.connection ? "Asking the kernel…" : `${what} not saved here. Run the cell again for more.`,
  );

/** @param {Store} store @param {number} id */
export function drawPreview(store, id) {
  const { previews } = store.run;
  const preview = previews.get(String(id));
  if (!preview) {
    store.want({ want: "preview", id }, (/** @type {Preview} */ found) => previews.set(String(id), found));
    return h("section.preview", {}, drawAbsent(store, "This file's preview was"));
  }
  const { path, remark, text, image } = preview;
  const isImage = typeof image === "string" && INLINE_IMAGE.test(image);
  const body = isImage
    ? h("img", { src: image, alt: `Preview of ${path}` })
    : text && h("pre", { tabindex: 0 }, text);
  return h("section.preview", {}, h("h5", {}, h("code.long", {}, path), muted(` ${remark}`)), body);
}

/** @param {Store} store @param {Shape} shape */
export function drawFileButton(store, shape) {
  const { file = null, text } = shape;
  if (!store.connection && !store.run.previews.has(String(file))) return h("span.pick", {}, drawShape(shape));
  const isChosen = store.preview === file;
  const attributes = { "aria-pressed": isChosen, "aria-label": `Preview ${text}` };
  return control(
    ".pick",
    `file/${file}`,
    () => store.set({ preview: isChosen ? null : file }),
    attributes,
    drawShape(shape),
  );
}
