// Fits a picture to its window, and pans and zooms it.

import { clamp } from "../collections.js";
import { h, svg } from "../dom.js";

/** @import { Point, Size } from "./layout.js" */

const READABLE = 0.75; // below this a picture opens at its start, and is panned
const LARGEST_FIT = 1.1;
const DRAG_PX = 4;
const KEY_PX = 60;

export class Camera {
  constructor() {
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** @type {Size} */
    this.picture = { width: 1, height: 1 };
    /** @type {Size} */
    this.window = { width: 1, height: 1 };
    /** @type {SVGElement | null} */
    this.graph = null;
  }

  /**
   * The window is no taller than the picture needs.
   * @param {Size} picture @param {Size} room
   */
  frame(picture, room) {
    const across = Math.min(room.width / picture.width, LARGEST_FIT);
    this.picture = picture;
    this.scale = Math.max(
      Math.min(across, room.height / picture.height),
      Math.min(across, READABLE),
      across < READABLE * 0.8 ? READABLE : 0,
    );
    this.window = { width: room.width, height: Math.min(picture.height * this.scale, room.height * 1.6) };
    this.move((room.width - picture.width * this.scale) / 2, 0);
  }

  /** All of it, however small. */
  fit() {
    this.scale = Math.min(
      this.window.width / this.picture.width,
      this.window.height / this.picture.height,
      LARGEST_FIT,
    );
    this.centreOn({ x: this.picture.width / 2, y: this.picture.height / 2 });
  }

  /**
   * Some of the picture always stays in sight.
   * @param {number} x @param {number} y
   */
  move(x, y) {
    const { picture, window, scale } = this;
    this.x = clamp(x, 80 - picture.width * scale, window.width - 80);
    this.y = clamp(y, Math.min(40 - picture.height * scale, 0), Math.max(window.height - 40, 0));
    this.graph?.setAttribute("transform", `translate(${this.x},${this.y}) scale(${scale})`);
  }

  /** @param {Point} point */
  centreOn(point) {
    const { picture, window, scale } = this;
    const along = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
      size * scale <= room ? (room - size * scale) / 2 : clamp(room / 2 - at * scale, room - size * scale, 0);
    this.move(along(point.x, picture.width, window.width), along(point.y, picture.height, window.height));
  }

  /** @param {Point} point */
  reveal(point) {
    const [x, y] = [this.x + point.x * this.scale, this.y + point.y * this.scale];
    if (x < 30 || y < 10 || x > this.window.width - 30 || y > this.window.height - 10) this.centreOn(point);
  }

  /** @param {number} factor @param {Point} about In the window. */
  zoom(factor, about = { x: this.window.width / 2, y: this.window.height / 2 }) {
    const ratio = clamp(this.scale * factor, 0.02, 4) / this.scale;
    this.scale *= ratio;
    this.move(about.x - (about.x - this.x) * ratio, about.y - (about.y - this.y) * ratio);
  }

  /**
   * The wheel zooms only with Ctrl, so that it still scrolls the page.
   * @param {SVGElement} graph
   */
  draw(graph) {
    this.graph = graph;
    this.move(this.x, this.y);
    /** @type {Point | null} */
    let grip = null;
    const viewport = h(
      ".viewport",
      {
        role: "group",
        "aria-label": "The DAG",
        tabindex: 0,
        "data-focus": "dag",
        style: { height: `${this.window.height}px` },
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          grip = { x: event.clientX - this.x, y: event.clientY - this.y };
        },
        onpointermove: (/** @type {PointerEvent} */ event) => {
          if (!grip || event.buttons !== 1) return;
          const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
          if (!viewport.hasPointerCapture(event.pointerId) && Math.hypot(x - this.x, y - this.y) < DRAG_PX)
            return;
          viewport.setPointerCapture(event.pointerId);
          this.move(x, y);
        },
        onpointerup: () => {
          grip = null;
        },
        onwheel: (/** @type {WheelEvent} */ event) => {
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          const { left, top } = viewport.getBoundingClientRect();
          this.zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 120), {
            x: event.clientX - left,
            y: event.clientY - top,
          });
        },
        onkeydown: (event) => this.press(event),
      },
      svg("svg", {}, graph),
    );
    return viewport;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (event.ctrlKey || event.metaKey || !(pan || factor || event.key === "0")) return;
    event.preventDefault();
    if (pan) this.move(this.x + pan[0] * KEY_PX, this.y + pan[1] * KEY_PX);
    else if (factor) this.zoom(factor);
    else this.fit();
  }
}
