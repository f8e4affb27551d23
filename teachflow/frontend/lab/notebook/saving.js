// Saves a notebook when a cell runs, unless that would need a question to the learner.

import { apputils } from "../host.js";

/** @import { IDocumentManager } from "@jupyterlab/docmanager" */
/** @import { NotebookPanel } from "@jupyterlab/notebook" */

const SOONEST_MS = 200;
const REST_FOR_EACH_MS_SAVING = 4;

/** Returns the function that asks for a save. @param {NotebookPanel} panel @param {IDocumentManager} documents */
export function saver({ context, sessionContext }, documents) {
  let restUntil = 0; // while cells go on running, saving takes at most a fifth of the time
  let isDue = false;
  let isStuck = false; // until a save by other means succeeds
  let toldOf = ""; // the version of the file that the learner has been told is no longer on disk

  // Of two saves at once, the second takes the first for someone else's, and Ctrl-S often follows Shift-Enter.
  const saveNow = context.save.bind(context);
  let queue = Promise.resolve();
  /** @param {() => Promise<void>} job */
  const inTurn = (job) => {
    queue = queue.then(job, job);
    return queue;
  };
  context.save = () => inTurn(saveNow);
  context.saveState.connect((_, state) => {
    if (state !== "started") isStuck = state === "failed";
  });

  const save = async () => {
    isDue = false;
    const known = context.contentsModel;
    if (context.isDisposed || isStuck || !known?.writable || !context.model.dirty) return;
    const started = performance.now();
    const onDisk = await documents.services.contents.get(context.path, { content: false, hash: true });
    if (
      onDisk.hash && known.hash ? onDisk.hash !== known.hash : onDisk.last_modified !== known.last_modified
    ) {
      if (toldOf !== known.last_modified) tellOfConflict(known.name);
      toldOf = known.last_modified;
      return;
    }
    await saveNow();
    restUntil = performance.now() + (performance.now() - started) * REST_FOR_EACH_MS_SAVING;
  };

  const saveWhenRested = () => {
    const isBusy = sessionContext.session?.kernel?.status === "busy";
    if (isBusy && performance.now() < restUntil) setTimeout(saveWhenRested, SOONEST_MS);
    else inTurn(save).catch(() => {}); // JupyterLab reports a lost server itself
  };

  return () => {
    if (isDue || !documents.autosave || context.model.collaborative) return;
    isDue = true;
    setTimeout(saveWhenRested, SOONEST_MS);
  };
}

/** @param {string} name */
function tellOfConflict(name) {
  const message = `${name} has changed on disk, so it is not being saved. Save it yourself to choose a version.`;
  apputils.Notification.warning(message, { autoClose: false });
}
