// Reads the sections of an open notebook, which may be an edited or an older copy of its lesson.

/** @import { ICellModel } from "@jupyterlab/cells" */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {number} start The index of its first cell.
 * @property {{id: string, cell: number}[]} tasks Its exercises and questions.
 */

/** @param {ICellModel[]} cells @returns {Section[]} */
export function sectionsOf(cells) {
  /** @type {Section[]} */
  const sections = [];
  cells.forEach(({ type, sharedModel: { source } }, cell) => {
    if (type === "markdown") {
      for (const [, title] of source.replace(/^```[\s\S]*?^```/gm, "").matchAll(/^## +(.+)/gm)) {
        sections.push({ title: title.replaceAll("*", ""), start: cell, tasks: [] });
      }
    } else {
      for (const [, ids] of source.matchAll(/^(?:%quiz|%%exercise) +(.+)/gm)) {
        sections.at(-1)?.tasks.push(
          ...ids
            .trim()
            .split(/\s+/)
            .map((id) => ({ id, cell })),
        );
      }
    }
  });
  return sections;
}

/**
 * The furthest cell that has run. Once that is the last one, the first exercise or quiz that is left, if any.
 * @param {ICellModel[]} cells @param {Set<string>} settled
 */
export function whereStopped(cells, settled) {
  const furthest = cells.findLastIndex((cell) => "executionCount" in cell && cell.executionCount !== null);
  if (furthest < cells.findLastIndex((cell) => cell.type === "code" && cell.sharedModel.source.trim())) {
    return Math.max(furthest, 0);
  }
  const tasks = sectionsOf(cells).flatMap((section) => section.tasks);
  return tasks.find(({ id }) => !settled.has(id))?.cell ?? Math.max(furthest, 0);
}
