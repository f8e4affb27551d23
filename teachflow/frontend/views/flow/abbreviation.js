// Shortens the texts of one column. They lose what they share before they lose anything else.

import { largest } from "../collections.js";

const NEVER_SHORTENED = 12;
const KEEPS_ITS_END = 20;
const WORTH_CUTTING = 3;
const EXTENSION = /(\.[A-Za-z]\w{0,5})?\.\w{1,6}$/;
const LAST_WORD = /[A-Za-z0-9{},]{1,8}$/;

/** @param {string} text */
const reversed = (text) => text.split("").reverse().join("");

/**
 * What the texts begin with, less any word or number that would be cut in two.
 * @param {string[]} texts
 */
function sharedStart(texts) {
  let length = 0;
  while (length < texts[0].length && texts.every((text) => text[length] === texts[0][length])) length++;
  const next = texts.map((text) => text[length] ?? "").join("");
  const shared = texts[0].slice(0, length);
  return shared.replace(/\d/.test(next) ? /\d+$/ : /[A-Za-z]/.test(next) ? /[A-Za-z]+$/ : /$/, "");
}

/** @param {string[]} texts */
export function sharedEnds(texts) {
  if (new Set(texts).size < 2) return ["", ""];
  const start = sharedStart(texts);
  return [start, reversed(sharedStart(texts.map((text) => reversed(text.slice(start.length)))))];
}

/**
 * `a_R{1,2}.fq` for names that differ in one short place, as a glob would say it.
 * @param {string[]} texts
 */
export function braced(texts) {
  const [start, end] = sharedEnds(texts);
  const middles = texts.map((text) => text.slice(start.length, text.length - end.length));
  return start && middles.every((middle) => middle.length <= 4)
    ? `${start}{${middles.join(",")}}${end}`
    : null;
}

export class Abbreviation {
  /**
   * `peers` are the texts of like columns beside this one. What tells R1 from R2 is not cut.
   * @param {string[]} texts @param {string[]} peers
   */
  constructor(texts, peers = []) {
    const [start, ownEnd] = sharedEnds(texts);
    const [, jointEnd] = sharedEnds([...texts, ...peers]);
    const end = (ownEnd.endsWith(jointEnd) ? jointEnd : ownEnd).replace(/.*\}/s, "");
    const middle = end.replace(EXTENSION, "");
    this.start = start.length >= WORTH_CUTTING ? start : "";
    const isLong = largest(texts.map((text) => text.length - this.start.length)) >= KEEPS_ITS_END;
    this.end = isLong && middle.length >= WORTH_CUTTING ? end : "";
    this.extension = end.slice(middle.length + 1);
    this.keepsLastWord = end !== ownEnd;
    /** The longest text with nothing cut, with its start cut, and with both ends cut. */
    this.lengths = [0, 1, 2].map((cuts) => largest(texts.map((text) => this.cut(text, cuts).length)));
    this.short = this.lengths[this.lengths[0] <= NEVER_SHORTENED ? 0 : 2];
  }

  /** @param {string} text @param {number} cuts */
  cut(text, cuts) {
    const rest = cuts > 0 && this.start ? `…${text.slice(this.start.length)}` : text;
    return cuts > 1 && this.end ? `${rest.slice(0, -this.end.length)}…${this.extension}` : rest;
  }

  /** @param {string} text @param {number} length */
  fit(text, length) {
    const cuts = this.lengths.findIndex((each) => each <= length);
    const shortened = this.cut(text, cuts < 0 ? 2 : cuts);
    if (shortened.length <= length) return shortened;
    const extension = text.match(EXTENSION)?.[0].slice(1) ?? "";
    const word = this.keepsLastWord && this.end && text.slice(0, -this.end.length).match(LAST_WORD)?.[0];
    const endings = [extension, extension.split(".").at(-1) ?? ""];
    const tails = word ? [...endings.map((ending) => `${word}…${ending}`), `${word}…`] : endings;
    const tail = tails.find((each) => length - each.length > 10) ?? endings[1].slice(0, length / 3);
    const head = shortened.slice(0, length - tail.length - 1);
    return `${head.replace(/(?<=.{8})[_.-][^_.-]{0,3}$/, "")}…${tail}`;
  }
}
