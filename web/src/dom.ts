// Builds elements. Strings become text, and never markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

export const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== undefined && child !== false);

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => unknown, ...children: Child[]): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => void onClick());
  return element;
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.500 10.900V15h7v-1.100A6 6 0 0 0 12 3z",
  menu: "M4 7h16M4 12h16M4 17h16",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  send: "M12 19V5M6 11l6-6 6 6",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
};

export const icon = (name: keyof typeof ICONS): SVGElement =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const iconButton = (name: keyof typeof ICONS, label: string, onClick: () => unknown): HTMLButtonElement =>
  button({ class: `round ${name}`, "aria-label": label, title: label }, onClick, icon(name));

export const picture = (png: string, attributes: Attributes): HTMLImageElement =>
  h("img", { src: `data:image/png;base64,${png}`, ...attributes });

/** Rows of 8 pixels, side by side, drawn in the colour of the text. */
export function pixels(glyphs: number[][], attributes: Attributes = {}): SVGElement {
  let d = "";
  glyphs.forEach((rows, cell) => {
    rows.forEach((row, y) => {
      for (let x = 0; x < 8; x++) if (row & (0x80 >> x)) d += `M${String(cell * 8 + x)} ${String(y)}h1v1h-1z`;
    });
  });
  const viewBox = `0 0 ${String(glyphs.length * 8)} 8`;
  return svg("svg", { viewBox, "aria-hidden": "true", ...attributes }, svg("path", { d }));
}
