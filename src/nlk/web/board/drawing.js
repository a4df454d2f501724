// The strokes that faces are drawn with, in a box of 40 by 40.

import { svg } from "../common/dom.js";

export const INK = "#2b2320";
export const CREAM = "#fff8ec";

/** @type {(fill: string, d: string) => SVGElement} */
export const shape = (fill, d) => svg("path", { fill, d });

/** @type {(fill: string, x: number, y: number, across: number, down?: number) => SVGElement} */
export const oval = (fill, cx, cy, rx, ry = rx) => svg("ellipse", { fill, cx, cy, rx, ry });

/** @type {(stroke: string, d: string, width?: number) => SVGElement} */
export const line = (stroke, d, width = 1) =>
  svg("path", { stroke, d, fill: "none", "stroke-width": width, "stroke-linecap": "round" });

/** @param {SVGElement[]} left The left half of a face, to be drawn with its mirror image. */
export function both(...left) {
  const right = left.map((part) => part.cloneNode(true));
  return svg("g", {}, ...left, svg("g", { transform: "matrix(-1 0 0 1 40 0)" }, ...right));
}

/** @type {(x: number, y: number, size?: number) => SVGElement} `x` is the left eye's. */
export const eyes = (x, y, size = 1.7) =>
  both(oval(INK, x, y, size), oval("#fff", x + size * 0.3, y - size * 0.35, size * 0.33));

/** @type {(y: number, size?: number) => SVGElement} An animal's nose, with a smile beneath. */
export const snout = (y, size = 2.2) =>
  both(oval(INK, 20, y, size, size * 0.72), line(INK, `M20 ${y}v2.2q-1.3 1.8-3 .5`, 0.8));
