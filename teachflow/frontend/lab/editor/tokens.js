// What a scan of a cell or a file gives: a syntax tree in Lezer's flat form, and where each language is.

export const KINDS = /** @type {const} */ ([
  "Document",
  "Block",
  "Script",
  "Python",
  "Interpolation",
  "Bracket",
  "Magic",
  "Comment",
  "String",
  "Number",
  "Constant",
  "Keyword",
  "Definition",
  "Section",
  "Qualifier",
  "Directive",
  "Option",
  "Operator",
  "BuiltIn",
  "Property",
  "Sign",
  "Command",
  "ShellVariable",
]);

/** @typedef {typeof KINDS[number]} Kind */
/** @typedef {{from: number, to: number}} Range */
/** @typedef {Range & {language: "python" | "script" | "text"}} Region Whatever lies in none is Nextflow. */

export class Tokens {
  at = 0;
  /** @type {number[]} Each node's kind, start, end and size, children first. */
  buffer = [];
  /** @type {Region[]} */
  regions = [];
  /** @type {Range[]} From each opening bracket to its closing one, or to Infinity. Inner ones come first. */
  blocks = [];

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  get ended() {
    return this.at >= this.text.length;
  }

  /** What a sticky pattern matches here, or "". @param {RegExp} pattern */
  peek(pattern, at = this.at) {
    pattern.lastIndex = at;
    return pattern.exec(this.text)?.[0] ?? "";
  }

  /** Moves on by `length`, which without a kind stays plain. @param {number} length @param {Kind} [kind] */
  advance(length, kind) {
    if (kind && length) this.buffer.push(KINDS.indexOf(kind), this.at, this.at + length, 4);
    this.at += length;
  }

  /** Moves past a match that ends by `limit`, and returns it. @param {RegExp} pattern @param {Kind} [kind] */
  take(pattern, kind, limit = this.text.length) {
    const found = this.peek(pattern).slice(0, limit - this.at);
    this.advance(found.length, kind);
    return found;
  }

  /** Makes one node of all that `scan` moves past. @param {Kind} kind @param {() => void} scan */
  node(kind, scan) {
    const [from, before] = [this.at, this.buffer.length];
    scan();
    this.buffer.push(KINDS.indexOf(kind), from, this.at, this.buffer.length - before + 4);
  }

  /** @param {Region["language"]} language @param {() => void} scan */
  region(language, scan) {
    const from = this.at;
    this.node(language === "python" ? "Python" : "Script", scan);
    this.regions.push({ from, to: this.at, language });
  }
}
