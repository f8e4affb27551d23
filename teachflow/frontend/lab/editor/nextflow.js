// Scans Nextflow for the editor. It takes any text, however unfinished, and judges nothing.

import { ShellScanner } from "./shell.js";
import { BUILT_INS, DIRECTIVES, KEYWORDS, OPERATORS, QUALIFIERS, SECTIONS } from "./vocabulary.js";

/** @import { Kind, Tokens } from "./tokens.js" */

/**
 * @typedef {object} Scope
 * @property {"bare" | "top" | "process" | "workflow" | "inner"} kind A bare cell may also hold `!` and `%` lines.
 * @property {string} section The last label, such as `input`, or `directives` before any.
 * @property {number} depth
 */

const DEEPEST = 100;
const SCRIPT_SECTIONS = new Set(["script", "shell", "stub"]);
const WORD = /[\p{L}_][\p{L}\p{N}_]*/uy;
const NUMBER = /0x[\da-f]+|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?[lgdfi]?(?:\.(?:[KMGTP]?B|ms|s|m|min|h|d)\b)?/iy;
const INTERPOLATION = { groovy: /\$(?=[{A-Za-z_])/y, shell: /!(?=\{)/y };

/** Up to a closing bracket that it did not open, or to the end. @param {Tokens} tokens @param {Scope} scope */
export function scanNextflow(tokens, scope) {
  let previous = "\n"; // the last token's text, or a newline where a statement may start
  let follows = false; // whether that was an operand, after which `/` divides
  /** @type {Scope["kind"]} */
  let nextBlock = "inner";
  while (!tokens.ended) {
    if (tokens.take(/[ \t\r]+/y) || tokens.take(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|^#!.*/y, "Comment")) continue;
    if (scope.depth && tokens.peek(/[)\]}]/y)) return;
    const starts = previous === "\n";
    const from = tokens.at;
    const word = tokens.peek(WORD);
    if (tokens.take(/[\n;]/y)) {
      if (follows || previous === "}") previous = "\n";
      follows = false;
      continue;
    }
    if (starts && scope.kind === "bare" && scanEscape(tokens)) continue;
    if (starts && scope.kind !== "inner" && SECTIONS.has(word) && tokens.take(/\w+:(?!:)/y, "Section")) {
      scope.section = word;
      continue;
    }
    let isOperand = true;
    if (word) {
      const kind = kindOfWord(tokens, word, previous, scope);
      if (kind === "Keyword" && (word === "process" || word === "workflow")) nextBlock = word;
      isOperand = kind !== "Keyword" || word === "else";
      tokens.advance(word.length, kind);
    } else if (tokens.peek(/[([{]/y) && scope.depth < DEEPEST) {
      const section = nextBlock === "process" ? "directives" : nextBlock === "workflow" ? "" : scope.section;
      scanBlock(tokens, "Block", /./y, { kind: nextBlock, section, depth: scope.depth + 1 });
      nextBlock = "inner";
    } else if (tokens.peek(/["']/y)) scanString(tokens, scope, starts);
    else if (follows || !tokens.take(/\/(?:\\.|[^/\\\n])+\//y, "String")) {
      isOperand = Boolean(tokens.take(NUMBER, "Number"));
      if (!isOperand && !tokens.take(/[?*]?\.(?!\.)/y)) {
        tokens.take(/->|\.\.<?|[=!<>]=~?|=~|&&|\|\||<<|[-+*/%=!<>&|^~?]/y, "Sign") || tokens.advance(1);
      }
    }
    previous = tokens.at - from > 20 ? "…" : tokens.text.slice(from, tokens.at);
    if (previous === "->") previous = "\n";
    follows = isOperand;
  }
}

/** @param {Tokens} tokens @param {string} word @param {string} previous @param {Scope} scope @returns {Kind | undefined} */
function kindOfWord(tokens, word, previous, scope) {
  const isBefore = (/** @type {RegExp} */ pattern) => Boolean(tokens.peek(pattern, tokens.at + word.length));
  const starts = previous === "\n";
  if (/^[?*]?\.$/.test(previous)) return OPERATORS.has(word) && isBefore(/ *[({]/y) ? "Operator" : "Property";
  if (previous === "process" || previous === "workflow") return "Definition";
  if (previous === "def" && isBefore(/ *\(/y)) return "Definition";
  if (previous === "|" && OPERATORS.has(word)) return "Operator";
  if (previous !== "?" && isBefore(/:(?!:)/y)) return "Option";
  if (KEYWORDS.has(word) || (word === "from" && isBefore(/ +['"]/y))) return "Keyword";
  if (
    starts &&
    /^(process|workflow|include|params|output|record|enum)$/.test(word) &&
    isBefore(/ *(\w+ *)?\{/y)
  ) {
    return "Keyword";
  }
  if (/^(true|false|null)$/.test(word)) return "Constant";
  if (starts && scope.section === "directives" && DIRECTIVES.has(word)) return "Directive";
  if (/^(in|out)put$/.test(scope.section) && scope.kind !== "inner" && QUALIFIERS.has(word))
    return "Qualifier";
  return BUILT_INS.has(word) && !isBefore(/ *(->|[,=)])/y) ? "BuiltIn" : undefined;
}

/** @param {Tokens} tokens @param {Kind} kind @param {RegExp} opener @param {Scope} scope */
function scanBlock(tokens, kind, opener, scope) {
  const from = tokens.at;
  const bracket = kind === "Block" ? "Bracket" : "Sign";
  tokens.node(kind, () => {
    tokens.take(opener, bracket);
    scanNextflow(tokens, scope);
    tokens.blocks.push({ from, to: tokens.ended ? Infinity : tokens.at });
    tokens.take(/./y, bracket);
  });
}

/** A `!command`, `%magic` or `?help` line. @param {Tokens} tokens */
function scanEscape(tokens) {
  if (!tokens.take(/!/y, "Magic"))
    return Boolean(tokens.take(/%%?\w+|\?+/y, "Magic") && (tokens.take(/.*/y) || " "));
  const end = tokens.at + tokens.peek(/(?:.*\\\n)*.*/y).length;
  tokens.region("script", () => new ShellScanner(tokens).scanTo(end));
  return true;
}

/** In a script section, a string that stands alone or has triple quotes is bash. @param {Tokens} tokens @param {Scope} scope @param {boolean} standsAlone */
function scanString(tokens, scope, standsAlone) {
  const quote = tokens.take(/"""|'''|./y, "String");
  const isScript = SCRIPT_SECTIONS.has(scope.section) && (standsAlone || quote.length === 3);
  const shell = isScript ? new ShellScanner(tokens, { inGroovy: true }) : null;
  const gap =
    quote[0] === '"' ? INTERPOLATION.groovy : scope.section === "shell" ? INTERPOLATION.shell : null;
  const endsAt = (/** @type {number} */ at) =>
    at >= tokens.text.length ||
    tokens.text.startsWith(quote, at) ||
    (quote.length === 1 && tokens.text[at] === "\n");
  const inner = /** @type {Scope} */ ({ kind: "inner", section: "", depth: scope.depth + 1 });
  const scanContent = () => {
    while (!endsAt(tokens.at)) {
      let end = tokens.at;
      while (!endsAt(end) && !(gap && inner.depth < DEEPEST && tokens.peek(gap, end))) {
        end = Math.min(end + (tokens.text[end] === "\\" ? 2 : 1), tokens.text.length);
      }
      if (shell) shell.scanTo(end);
      else tokens.advance(end - tokens.at, "String");
      if (endsAt(end)) return;
      if (tokens.peek(/.\{/y)) scanBlock(tokens, "Interpolation", /../y, inner);
      else tokens.take(/\$\w+(?:\.[A-Za-z_]\w*)*/y, "Interpolation");
    }
  };
  if (shell) tokens.region("script", scanContent);
  else scanContent();
  if (tokens.text.startsWith(quote, tokens.at)) tokens.advance(quote.length, "String");
}
