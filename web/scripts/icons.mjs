// The pawprint, as SVG and as PNG.

import { crc32, deflateSync } from "node:zlib";

export const PAPER = "#14141c";
const INK = "#ffd84a";
const PAW = [
  "....##....##....",
  "...####..####...",
  "...####..####...",
  "...####..####...",
  ".#..##....##..#.",
  "###..........###",
  "###....##....###",
  "###...####...###",
  ".#...######...#.",
  "....########....",
  "...##########...",
  "..############..",
  "..############..",
  "...####..####...",
];

/** The rows of a square of `side` cells with the paw in its middle. */
function cells(side) {
  const [left, top] = [(side - PAW[0].length) / 2, (side - PAW.length) / 2];
  return Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => PAW[y - top]?.[x - left] === "#"),
  );
}

export function svg() {
  const side = 20;
  const path = cells(side).flatMap((row, y) => row.map((isInk, x) => (isInk ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">` +
    `<rect width="${side}" height="${side}" rx="4" fill="${PAPER}"/>` +
    `<path fill="${INK}" shape-rendering="crispEdges" d="${path.join("")}"/></svg>`
  );
}

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** `size` is a multiple of 32. The margin is wide, since a phone may cut the icon to a circle. */
export function png(size) {
  const side = 32;
  const enlarge = (items) => items.flatMap((item) => Array(size / side).fill(item));
  const [NO_FILTER, DEPTH, INDEXED] = [0, 8, 3];
  const rows = enlarge(cells(side).map((row) => Buffer.from([NO_FILTER, ...enlarge(row.map(Number))])));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([word(size), word(size), Buffer.from([DEPTH, INDEXED, 0, 0, 0])])),
    chunk("PLTE", Buffer.from(PAPER.slice(1) + INK.slice(1), "hex")),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
