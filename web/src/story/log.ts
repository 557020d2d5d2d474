// The story so far. A screen reader hears each reply once, and not the command before it.

import { MAX_SCROLLBACK } from "../database";
import { h, picture, pixels } from "../dom";
import { translate } from "../notes";
import type { Passage, Run, Update } from "../protocol";
import { language, say } from "../words";

export type Entry = Pick<Update, "typed" | "heading" | "passages" | "notes" | "table"> & { question?: string };

/** Turns further back than this are laid out only when they come into view. */
const RECENT_TURNS = 12;
/** Of the Spectrum's screen. */
const COLUMNS = 32;

export function entryOf({ typed, heading, passages, notes, table, question }: Update): Entry | undefined {
  const isEmpty = typed === undefined && passages.length + notes.length + table.length === 0;
  return isEmpty
    ? undefined
    : { passages, notes, table, question, ...(typed && { typed }), ...(heading && { heading }) };
}

/** The style sheet has a legible shade of each ink for each theme. */
function colours({ ink, paper, inverse }: Run): string {
  const tint = paper === undefined ? ink !== undefined && `ink-${String(ink)}` : `paper-${String(paper)}`;
  return [tint, (paper !== undefined || inverse) && "tinted"].filter(Boolean).join(" ");
}

function run(piece: Run): Node | string {
  const classes = colours(piece);
  if ("glyphs" in piece) {
    const ornament = pixels(piece.glyphs, { class: `ornament ${classes}` });
    ornament.style.width = piece.glyphs.length >= COLUMNS ? "100%" : `${String(piece.glyphs.length)}em`;
    return ornament;
  }
  if (piece.emphasis) return h("em", { class: classes }, piece.text);
  return classes ? h("span", { class: classes }, piece.text) : piece.text;
}

const wordsOf = (passage: Passage): string =>
  passage.kind === "text" ? passage.runs.map((it) => ("text" in it ? it.text : "")).join("") : "";

export class Log {
  readonly element = h("div", { class: "log", role: "log", tabindex: 0 });
  private readonly entries: Entry[] = [];
  private lastPicture = "";
  /** A prompt that was the whole of its reply, and so belongs in the story once it is answered. */
  private question = "";
  private isAtEnd = true;
  /** Keeps the end in view when a phone's keyboard or another font changes the layout. */
  private readonly resizes = new ResizeObserver(() => {
    if (this.isAtEnd) this.scrollToEnd();
  });

  /** Of the game's text. */
  constructor(private readonly gameLanguage: string) {
    this.resizes.observe(this.element);
    this.element.addEventListener("scroll", this.noteScroll.bind(this), { passive: true });
  }

  /** Call before the log is in the page, or all of it would be announced. */
  restore(entries: Entry[]): void {
    for (const entry of entries) this.append(entry);
  }

  /** Shows the start of what is new, however long it is. */
  add(entry: Entry): void {
    const turn = this.append(entry);
    this.element.scrollTop = turn.offsetTop;
    this.noteScroll();
  }

  scrollToEnd(): void {
    this.element.scrollTop = this.element.scrollHeight;
  }

  text(): string {
    const lines = ({ typed, heading, passages, notes }: Entry) => [
      ...(typed === undefined ? [] : ["", `> ${typed}`]),
      ...(heading ? [heading] : []),
      ...passages.map(wordsOf),
      ...notes.map((note) => `[${translate(note)}]`),
    ];
    return `${this.entries
      .flatMap(lines)
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim()}\n`;
  }

  private noteScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    this.isAtEnd = scrollHeight - scrollTop - clientHeight < 2;
  }

  private append(entry: Entry): HTMLElement {
    const { typed, heading, passages, notes, table } = entry;
    const lang = language();
    const row = ([term, text]: [string, string]) => [h("dt", {}, term), h("dd", {}, translate(text))];
    const turn = h(
      "div",
      { class: "turn", lang: this.gameLanguage },
      typed !== undefined && this.question !== "" && h("p", { class: "asked", "aria-live": "off" }, this.question),
      typed !== undefined && h("p", { class: "typed", "aria-live": "off" }, typed),
    );
    this.question = passages.some((it) => wordsOf(it).trim() !== "") ? "" : (entry.question ?? "");
    if (this.element.lastElementChild) this.resizes.unobserve(this.element.lastElementChild);
    this.resizes.observe(turn);
    this.element.append(turn);
    const reply = h(
      "div",
      { class: "reply" },
      heading && h("p", { class: "room" }, heading),
      ...this.passages(passages),
      table.length > 0 && h("dl", { lang }, ...table.flatMap(row)),
      ...notes.map((note) => h("p", { class: "note", lang }, translate(note))),
    );
    turn.append(reply);

    const turns = this.element.children;
    turns[turns.length - RECENT_TURNS]?.classList.add("old");
    if (this.entries.push(entry) > MAX_SCROLLBACK) turns[0]?.remove();
    return turn;
  }

  private passages(passages: Passage[]): HTMLElement[] {
    const hasWords = passages.some((passage) => wordsOf(passage).trim() !== "");
    const shown: HTMLElement[] = [];
    let isAfterGap = false;
    for (const passage of passages) {
      if (passage.kind === "picture") {
        // Many games draw it again on every turn.
        if (passage.png === this.lastPicture && hasWords) continue;
        const { png, width, height, words } = passage;
        shown.push(picture(png, { width, height, alt: words ? `${say("picture")}: ${words}` : say("picture") }));
        this.lastPicture = png;
      } else if (passage.kind === "text" && passage.runs.some((it) => "glyphs" in it || it.text.trim() !== "")) {
        const isDrawing = wordsOf(passage).trim() === "";
        const classes = [passage.centred && "centred", isDrawing && "drawing", isAfterGap && "after-gap"];
        shown.push(h("p", { class: classes.filter(Boolean).join(" ") || undefined }, ...passage.runs.map(run)));
      } else {
        isAfterGap = shown.length > 0;
        continue;
      }
      isAfterGap = false;
    }
    return shown;
  }
}
