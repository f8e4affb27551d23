// Scans bash. JupyterLab's own mode cannot, since `${…}` cuts a script into pieces, also inside its quotes.

/** @import { Tokens } from "./tokens.js" */

const BEFORE_A_COMMAND = new Set("if then elif else while until do time { !".split(" "));
const KEYWORDS = new Set([...BEFORE_A_COMMAND, ..."fi for done case esac function }".split(" ")]);

/** In a Groovy string, `\$` and `\"` reach bash as `$` and `"`, and `\\` as one backslash. */
const IN_GROOVY = {
  escape: /\\\\(?:\\?[\s\S])?/y,
  variable: /\\?\$(?:\w+|\{[^}\n]*\}?|[@#?*])/y,
  quote: /\\?["']/y,
};
const IN_A_FILE = { escape: /\\[\s\S]?/y, variable: /\$(?:\w+|\{[^}\n]*\}?|[@#?*])/y, quote: /["']/y };

export class ShellScanner {
  #tokens;
  #spelling;
  #isBash;
  #quote = "";
  #inComment = false;
  #wantsCommand = true;
  #documentEnd = "";
  #inDocument = false;

  /** A `#!` line for another language leaves only comments and strings. @param {Tokens} tokens */
  constructor(tokens, { inGroovy = false } = {}) {
    this.#tokens = tokens;
    this.#spelling = inGroovy ? IN_GROOVY : IN_A_FILE;
    this.#isBash = !tokens.peek(/\s*#!(?!.*sh\b)/y);
  }

  /** Call it again after a gap, which counts as a word. @param {number} limit */
  scanTo(limit) {
    while (this.#tokens.at < limit) this.#step(limit);
    this.#wantsCommand = false;
  }

  /** @param {number} limit */
  #step(limit) {
    const tokens = this.#tokens;
    const { escape: escaped, variable, quote } = this.#spelling;
    if (tokens.take(/\n/y)) {
      this.#inComment = false;
      this.#wantsCommand = true;
      if (this.#documentEnd) this.#inDocument = true;
      if (this.#inDocument && tokens.peek(/.*/y).trim() === this.#documentEnd) {
        tokens.take(/.*/y, "String", limit);
        [this.#documentEnd, this.#inDocument] = ["", false];
      }
    } else if (this.#inComment) tokens.take(/[^\n]+/y, "Comment", limit);
    else if (this.#isBash && this.#quote !== "'" && tokens.take(variable, "ShellVariable", limit)) {
      this.#wantsCommand = false;
    } else if (this.#inDocument) tokens.take(/[^\n][^\n\\$]*/y, "String", limit);
    else if (this.#quote !== "'" && tokens.take(escaped, this.#quote ? "String" : undefined, limit)) return;
    else if (tokens.peek(quote)) {
      const mark = tokens.take(quote, "String", limit).slice(-1);
      this.#quote = this.#quote === mark ? "" : this.#quote || mark;
      this.#wantsCommand = false;
    } else if (this.#quote) tokens.take(/[^\n][^\n\\$"']*/y, "String", limit);
    else if (tokens.peek(/(?<![\w}$])#/y)) this.#inComment = true;
    else if (!(this.#isBash && this.#word(limit))) tokens.take(/[ \t]+|\w+|[\s\S]/y, undefined, limit);
  }

  /** @param {number} limit */
  #word(limit) {
    const tokens = this.#tokens;
    const document = tokens.take(/(?<!<)<<-? ?['"]?[A-Za-z_]\w*['"]?/y, "String", limit);
    if (document) {
      this.#documentEnd = document.replace(/\W/g, "");
      return true;
    }
    if (tokens.take(/\\?\$\(|[|;&(`]+/y, "Sign", limit)) {
      this.#wantsCommand = true;
      return true;
    }
    if (tokens.take(/\d?[<>]+(?:&\d)?|\)/y, "Sign", limit)) {
      this.#wantsCommand = false;
      return true;
    }
    if (tokens.take(/(?<=\s)--?[A-Za-z][\w-]*/y, "Option", limit)) return true;
    if (!this.#wantsCommand) return false;
    const word = tokens.peek(/[\w./+-]+=?|[{}![]/y).slice(0, limit - tokens.at);
    if (!word) return false;
    const kind = word.endsWith("=") ? "ShellVariable" : KEYWORDS.has(word) ? "Keyword" : "Command";
    tokens.advance(word.length, kind);
    this.#wantsCommand = BEFORE_A_COMMAND.has(word);
    return true;
  }
}
