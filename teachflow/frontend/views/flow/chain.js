// A band of short items: each step's code over its items as chips, with what came in to the left.

import { clamp, need } from "../collections.js";
import { h, svg } from "../dom.js";
import { chooseRowsAcross } from "../rows.js";
import { stepName } from "../words.js";
import { drawDrops, drawFailure, drawHeading } from "./heading.js";
import { drawLaneHead, drawRows, moveAmongRows } from "./lane.js";
import { bandWidth, columnWidth, GAP_PX, SQUEEZE } from "./packing.js";

/** @import { Entity } from "../schema.js" */
/** @import { Store } from "../store.js" */
/** @import { Block, Column } from "./packing.js" */

const TIGHT_GAP_PX = 32;

/** @param {Block} block */
const drawBlockHeading = ({ step, fresh }) =>
  fresh ? drawHeading(step) : h(".heading.earlier", {}, "from ", h("code", {}, stepName(step)));

/**
 * The first heading, the first lane's head and all the rest fill three rows that the band's columns share.
 * @param {Store} store @param {Column[]} band @param {number} index
 * @param {Map<string, Entity[]>} rows @param {string} where
 */
function drawColumn(store, band, index, rows, where) {
  const [column, next] = [band[index], band[index + 1]];
  const reader = next?.continues ? undefined : next?.step;
  const [heading, head, ...rest] = column.blocks.flatMap((block, place) => [
    column.continues && !place ? h("span") : drawBlockHeading(block),
    ...block.lanes
      .map((id) => store.run.lane(id))
      .flatMap((lane) => [
        drawLaneHead(store, lane, reader),
        drawRows(store, lane, need(rows, lane.id), { reader, where }),
      ]),
    h(".outcome", {}, block.fresh && drawDrops(block.step)),
  ]);
  heading.style.gridColumn = `${index + 1} / span ${next?.continues ? 2 : 1}`;
  return [
    !column.continues && heading,
    h(".column", { style: { "grid-column": index + 1 } }, head, h(".stack", {}, rest)),
  ];
}

/** @param {Store} store @param {Column[]} band @param {string} where */
export function drawChain(store, band, where) {
  const { run, width } = store;
  const lanes = band.map((column) => column.blocks.flatMap((block) => block.lanes.map((id) => run.lane(id))));
  const rows = chooseRowsAcross(store, lanes);
  const wanted = bandWidth(run, band);
  const tight = wanted > width * SQUEEZE;
  const widths = band.map(
    (column, index) => columnWidth(run, column) * (tight && band[index + 1]?.continues ? 0.68 : 1),
  );
  const style = {
    "grid-template-columns": widths.map((each) => `minmax(84px, ${each}fr)`).join(" "),
    "max-width": `${wanted * 1.45}px`,
    "column-gap": `${clamp((width - wanted) / band.length + GAP_PX, TIGHT_GAP_PX, 2 * GAP_PX)}px`,
  };
  const element = h(
    tight ? ".band.chain.tight" : ".band.chain",
    { style, onkeydown: moveAmongRows },
    svg("svg", { class: "tf-wires", "aria-hidden": true }),
    band.map((_, index) => drawColumn(store, band, index, rows[index], where)),
  );
  const shown = band.flatMap((column) =>
    column.blocks.filter((block) => block.fresh).map((block) => block.step),
  );
  return h(".band-frame", { "data-anchor": where }, element, drawFailure(store, shown));
}
