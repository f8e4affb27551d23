// Nextflow as a CodeMirror language, with JupyterLab's Python inside it.

import { cmLanguage, lezer, lezerHighlight } from "../host.js";
import { scan } from "./cell.js";
import { editing } from "./editing.js";
import { KINDS } from "./tokens.js";

/** @import { Input, Parser, TreeFragment } from "@lezer/common" */
/** @import { Range } from "./tokens.js" */

const { Tag, tags } = lezerHighlight;

/** The theme colours each kind as the tag here, and styles.css adds to that by the class `teachflow-code-KIND`. */
const STYLES = Object.entries({
  Interpolation: tags.special(tags.variableName),
  Bracket: tags.paren,
  Magic: tags.meta,
  Comment: tags.comment,
  String: tags.string,
  Number: tags.number,
  Constant: tags.bool,
  Keyword: tags.keyword,
  Definition: tags.definition(tags.variableName),
  Section: tags.labelName,
  Qualifier: tags.standard(tags.variableName),
  Directive: tags.attributeName,
  Option: tags.attributeName,
  Operator: tags.propertyName,
  BuiltIn: tags.standard(tags.variableName),
  Property: tags.propertyName,
  Sign: tags.operator,
  Command: tags.standard(tags.variableName),
  ShellVariable: tags.definition(tags.variableName),
}).map(([kind, like]) => ({ kind, tag: Tag.define(), like }));

const data = cmLanguage.defineLanguageFacet();

const nodeSet = new lezer.NodeSet(
  KINDS.map((name, id) => lezer.NodeType.define({ id, name, top: id === 0 })),
).extend(
  cmLanguage.languageDataProp.add({ Document: data }),
  cmLanguage.foldNodeProp.add({ Block: cmLanguage.foldInside }),
  lezerHighlight.styleTags(
    Object.fromEntries(
      STYLES.map(({ kind, tag, like }) =>
        kind === "Interpolation" ? [`${kind}/...`, tag] : [kind, [like, tag]],
      ),
    ),
  ),
);

/** Scans the whole text at each change, which a cell or a script is short enough for. */
class NextflowParser extends lezer.Parser {
  #withPython;

  /** @param {Parser | undefined} python */
  constructor(python) {
    super();
    this.#withPython = lezer.parseMixed((node) =>
      python && node.name === "Python" ? { parser: python } : null,
    );
  }

  /** @param {Input} input @param {readonly TreeFragment[]} fragments @param {readonly Range[]} ranges */
  createParse(input, fragments, ranges) {
    const [from, to] = [ranges[0].from, ranges[ranges.length - 1].to];
    const advance = () => {
      const { buffer } = scan(input.read(from, to));
      return lezer.Tree.build({ buffer, nodeSet, topID: 0, length: to - from });
    };
    return this.#withPython(
      { advance, parsedPos: to, stoppedAt: null, stopAt() {} },
      input,
      fragments,
      ranges,
    );
  }
}

/** @param {Parser | undefined} python */
export function nextflow(python) {
  const classes = STYLES.map(({ kind, tag }) => ({ tag, class: `teachflow-code-${kind}` }));
  return new cmLanguage.LanguageSupport(
    new cmLanguage.Language(data, new NextflowParser(python), [], "nextflow"),
    [editing, cmLanguage.syntaxHighlighting(cmLanguage.HighlightStyle.define(classes))],
  );
}
