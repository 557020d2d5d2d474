// Makes a real font of the game's, so that text in it can be selected, searched and reflowed.

import { Font, Glyph, Path } from "opentype.js";

const FAMILY = "Game";
/** In font units. */
const PIXEL = 128;
const EM = 8 * PIXEL;
/** The Spectrum's letters stand on their seventh row. */
const ASCENT = 7 * PIXEL;

/** Makes the family "Game" from each character's 8 rows, in place of any earlier one. A glyph is 1 em square. */
export async function loadGameFont(glyphs: Record<string, number[]>): Promise<void> {
  const letters = Object.entries(glyphs).flatMap(([character, rows]) => {
    const unicode = character.codePointAt(0);
    if (!unicode || String.fromCodePoint(unicode) !== character) return [];
    return new Glyph({ name: `u${unicode.toString(16)}`, unicode, advanceWidth: EM, path: outline(rows) });
  });
  const font = new Font({
    familyName: FAMILY,
    styleName: "Regular",
    unitsPerEm: EM,
    ascender: ASCENT,
    descender: ASCENT - EM,
    glyphs: [new Glyph({ name: ".notdef", advanceWidth: EM, path: new Path() }), ...letters],
  });
  const face = await new FontFace(FAMILY, font.toArrayBuffer()).load();
  for (const old of [...document.fonts]) {
    // Firefox gives the name in quotes.
    if (old.family.replaceAll('"', "") === FAMILY) document.fonts.delete(old);
  }
  document.fonts.add(face);
}

/** A rectangle for each run of pixels in a row. */
function outline(rows: number[]): Path {
  const path = new Path();
  rows.forEach((row, y) => {
    const top = ASCENT - y * PIXEL;
    for (const run of row.toString(2).padStart(8, "0").matchAll(/1+/g)) {
      const left = run.index * PIXEL;
      const right = left + run[0].length * PIXEL;
      path.moveTo(left, top);
      path.lineTo(left, top - PIXEL);
      path.lineTo(right, top - PIXEL);
      path.lineTo(right, top);
      path.close();
    }
  });
  return path;
}
