import { codeeditor, codemirror } from "../host.js";
import { nextflow } from "./language.js";
import { underlining } from "./underlines.js";

/** @import { JupyterFrontEnd } from "@jupyterlab/application" */
/** @import { IEditorServices } from "@jupyterlab/codeeditor" */
/** @import { IEditorExtensionRegistry, IEditorLanguageRegistry } from "@jupyterlab/codemirror" */

const MIME = "text/x-nextflow";
const FILES = /\.(nf|config|nf\.test)$/;

export const editorPlugin = {
  id: "teachflow:editor",
  description: "Highlights, indents and comments Nextflow, and underlines errors and notes.",
  autoStart: true,
  requires: [
    codemirror.IEditorLanguageRegistry,
    codemirror.IEditorExtensionRegistry,
    codeeditor.IEditorServices,
  ],
  /**
   * @param {JupyterFrontEnd} app @param {IEditorLanguageRegistry} languages
   * @param {IEditorExtensionRegistry} extensions @param {IEditorServices} editors
   */
  activate(app, languages, extensions, { mimeTypeService }) {
    extensions.addExtension({
      name: "teachflow:underlines",
      factory: ({ model }) => codemirror.EditorExtensionRegistry.createImmutableExtension(underlining(model)),
    });
    if (languages.findByName("nextflow")) return; // another extension's
    languages.addLanguage({
      name: "Nextflow",
      mime: MIME,
      extensions: ["nf"],
      filename: FILES,
      load: async () => nextflow((await languages.getLanguage("python"))?.support?.language.parser),
    });
    app.docRegistry.addFileType({
      name: "nextflow",
      displayName: "Nextflow",
      mimeTypes: [MIME],
      extensions: [".nf", ".config", ".nf.test"],
      icon: app.docRegistry.getFileType("text")?.icon,
    });
    // The kernel names Groovy as its mode, which is the best that a front end without this extension has.
    const byMode = mimeTypeService.getMimeTypeByLanguage.bind(mimeTypeService);
    mimeTypeService.getMimeTypeByLanguage = (info) => (info.name === "nextflow" ? MIME : byMode(info));
  },
};
