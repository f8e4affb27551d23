// Indenting and the comment toggle, each by the language of the line.

import { cmLanguage, cmState } from "../host.js";
import { scan } from "./cell.js";

/** @import { IndentContext } from "@codemirror/language" */
/** @import { EditorState, Text } from "@codemirror/state" */
/** @import { Tokens } from "./tokens.js" */

const SCRIPT_OPENS = /(?:^|[\s;])(?:then|do|else)$|^\s*case\b.*\bin$|[{(:]$/;
const SCRIPT_CLOSES = /^\s*(?:(?:fi|done|else|elif|esac)\b|[})])/;
const HASH_COMMENTS = { line: "#" };
const LANGUAGE_DATA = {
  nextflow: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*[)\]}]$/,
  },
  script: { commentTokens: HASH_COMMENTS, indentOnInput: /^\s*(?:fi|done|else|elif|esac|[})]|"""|''')$/ },
  python: { commentTokens: HASH_COMMENTS, indentOnInput: /^\s*(?:[)\]}]|else:|elif |except |finally:)$/ },
  text: { commentTokens: HASH_COMMENTS },
};

/** @type {WeakMap<Text, Tokens>} */
const scans = new WeakMap();

/** @param {EditorState} state */
function tokensOf({ doc }) {
  const tokens = scans.get(doc) ?? scan(doc.toString());
  scans.set(doc, tokens);
  return tokens;
}

/** @param {EditorState} state @param {number} at */
function regionAt(state, at) {
  return tokensOf(state).regions.find(({ from, to }) => from <= at && at <= to);
}

/** A line has the language that it starts in, so `"echo hi"` alone is commented out as Nextflow. */
const dataOfTheLine = cmState.EditorState.languageData.of((state, at) => [
  LANGUAGE_DATA[regionAt(state, state.doc.lineAt(at).from)?.language ?? "nextflow"],
]);

/** Undefined leaves Python to its own grammar. @param {IndentContext} context @param {number} at */
function indentation(context, at) {
  const start = context.lineAt(at, 1).from;
  if (start === 0) return 0;
  const isNewLine = context.simulatedBreak === start;
  let above = context.lineAt(isNewLine ? start : start - 1, -1);
  while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const indentAt = (/** @type {number} */ place) => context.lineIndent(place, -1);
  const text = context.textAfterPos(start).trimStart();
  const region = regionAt(context.state, start);
  if (region?.language === "python") return undefined;
  if (region?.language === "text") return indentAt(above.from);
  if (region && (region.from < above.from + above.text.length || !isNewLine || start < region.to)) {
    if (/^("""|''')/.test(text)) return indentAt(region.from);
    const steps = Number(SCRIPT_OPENS.test(above.text.trimEnd())) - Number(SCRIPT_CLOSES.test(text));
    return Math.max(0, indentAt(above.from) + steps * context.unit);
  }
  const { blocks } = tokensOf(context.state);
  const around = blocks.find(({ from, to }) => from < start && start <= to);
  if (around && /^[)\]}]/.test(text)) return indentAt(around.from);
  if (around && around.from >= above.from) return indentAt(above.from) + context.unit;
  const justClosed = blocks.findLast(({ from, to }) => from < above.from && above.from <= to && to < start);
  return indentAt(justClosed?.from ?? above.from);
}

export const editing = [cmState.Prec.highest(dataOfTheLine), cmLanguage.indentService.of(indentation)];
