// teachflow's JupyterLab extension.

import { coursePlugin } from "./course/plugin.js";
import { linkStyles } from "./dom.js";
import { editorPlugin } from "./editor/plugin.js";
import { notebookPlugin } from "./notebook/plugin.js";

for (const part of ["editor", "notebook", "course"])
  linkStyles(new URL(`${part}/styles.css`, import.meta.url));
linkStyles(new URL("../views/styles/index.css", import.meta.url));

export const plugins = [editorPlugin, notebookPlugin, coursePlugin];
