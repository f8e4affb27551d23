// Picks the language of a cell from its first line, and scans it.

import { scanNextflow } from "./nextflow.js";
import { ShellScanner } from "./shell.js";
import { Tokens } from "./tokens.js";

const NEXTFLOW_MAGICS = new Set("nextflow channel process workflow params output config exercise".split(" "));

/** A file is scanned as a cell without a magic. @param {string} text */
export function scan(text) {
  const tokens = new Tokens(text);
  const magic = tokens
    .take(/\s*%%\w+/y, "Magic")
    .trim()
    .slice(2);
  const line = magic ? scanMagicLine(tokens) : "";
  const language = magic ? languageUnder(magic, line, tokens.peek(/\s*#!.*/y)) : "nextflow";
  if (language === "nextflow") {
    const section = magic === "process" ? "directives" : "";
    scanNextflow(tokens, { kind: magic ? "top" : "bare", section, depth: 0 });
  } else if (tokens.take(/\n/y)) {
    tokens.region(language, () => {
      if (language === "script") new ShellScanner(tokens).scanTo(text.length);
      else tokens.advance(text.length - tokens.at);
    });
  }
  return tokens;
}

/** @param {Tokens} tokens */
function scanMagicLine(tokens) {
  const line = tokens.peek(/[^\n]*/y);
  const end = tokens.at + line.length;
  if (tokens.take(/ +/y)) tokens.take(/[^\s-]\S*/y, "Definition");
  while (tokens.at < end) {
    tokens.take(/\/\/ .*/y, "Comment") ||
      tokens.take(/--?[A-Za-z][\w.-]*/y, "Option") ||
      tokens.take(/\S+|\s/y);
  }
  return line;
}

/** @param {string} magic @param {string} line @param {string} shebang @returns {"nextflow" | "python" | "script" | "text"} */
function languageUnder(magic, line, shebang) {
  const file = magic === "writefile" ? line.trim().replace(/['"]$/, "") : "";
  if (/^(python3?|time|timeit|capture)$/.test(magic) || file.endsWith(".py")) return "python";
  if (/\.(nf|config|nf\.test)$/.test(file) || shebang.includes("nextflow")) return "nextflow";
  if (shebang.includes("python")) return "python";
  if (shebang || /^(bash|sh)$/.test(magic) || /\.(sh|R)$/.test(file)) return "script";
  return NEXTFLOW_MAGICS.has(magic) ? "nextflow" : "text";
}
