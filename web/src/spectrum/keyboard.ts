// The rubber keyboard, for fingers.

import { h } from "../dom";
import type { Words } from "./words";

/** Each key is its name, what SYMBOL SHIFT makes of it, and its BASIC keyword or what CAPS SHIFT makes of it. */
const ROWS = [
  "1 ! EDIT|2 @ LOCK|3 # TRUE|4 $ INV|5 % ←|6 & ↓|7 ' ↑|8 ( →|9 ) GRAPH|0 _ DELETE",
  'q <= PLOT|w <> DRAW|e >= REM|r < RUN|t > RAND|y AND RETURN|u OR IF|i AT INPUT|o ; POKE|p " PRINT',
  "a STOP NEW|s NOT SAVE|d STEP DIM|f TO FOR|g THEN GOTO|h ↑ GOSUB|j - LOAD|k + LIST|l = LET|enter",
  "caps|z : COPY|x £ CLEAR|c ? CONT|v / CLS|b * BORDER|n , NEXT|m . PAUSE|symbol|space",
];
const WORD_KEYS: Record<string, { name: string; legend: string }> = {
  enter: { name: "Enter", legend: "ENTER" },
  caps: { name: "Caps Shift", legend: "CAPS\nSHIFT" },
  symbol: { name: "Symbol Shift", legend: "SYMBOL\nSHIFT" },
  space: { name: "Break Space", legend: "BREAK\nSPACE" },
};
const SHIFTS = ["caps", "symbol"];
/** A shift held for longer is a game's control, and does not latch. */
const LONGEST_TAP_MS = 500;
/** Stands for the finger when a key is pressed without one. */
const NO_POINTER = -1;

interface Press {
  button: HTMLElement;
  keys: string[];
  /** When it began, if it is a shift that nothing has yet been pressed with. */
  aloneSince: number | undefined;
}

export class TouchKeyboard {
  readonly element = h("div", { class: "spectrum-keyboard" });
  readonly #onHold: (keys: string[]) => void;
  readonly #spaceBar = this.#button("spectrum-bar", [" "]);
  readonly #delete = this.#button("spectrum-delete", ["caps", "0"]);
  readonly #shifts = new Map<string, HTMLElement>();
  readonly #latched = new Set<string>();
  readonly #presses = new Map<number, Press>();

  /** `onHold` is told all the keys that are held, whenever they change. */
  constructor(onHold: (keys: string[]) => void) {
    this.#onHold = onHold;
    const rows = ROWS.map((row) => row.split("|").map((key) => this.#key(key)));
    rows.push([this.#delete, this.#spaceBar]);
    this.element.role = "group";
    this.element.append(...rows.map((keys) => h("div", { class: "spectrum-row" }, ...keys)));
    // A tap must not take the focus, nor a long press open a menu.
    for (const type of ["mousedown", "contextmenu"]) {
      this.element.addEventListener(type, (event) => {
        event.preventDefault();
      });
    }
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      this.element.addEventListener(type, ({ pointerId }) => {
        this.#release(pointerId);
      });
    }
    this.#showState();
  }

  setWords(words: Words): void {
    this.element.ariaLabel = words.keyboard;
    this.#spaceBar.ariaLabel = words.space;
    this.#delete.textContent = words.delete;
  }

  readonly releaseAll = (): void => {
    for (const press of this.#presses.values()) press.aloneSince = undefined;
    for (const pointer of this.#presses.keys()) this.#release(pointer);
    this.#latched.clear();
    this.#showState();
  };

  #key(description: string): HTMLElement {
    const [key = "", symbol = "", keyword = ""] = description.split(" ");
    const word = WORD_KEYS[key];
    const button = this.#button(word ? `spectrum-word spectrum-${key}` : "", [key === "space" ? " " : key]);
    button.ariaLabel = word?.name ?? key.toUpperCase();
    if (word) {
      button.append(word.legend);
    } else {
      button.append(
        h("span", { class: "spectrum-letter" }, key.toUpperCase()),
        h("span", { class: /[A-Z]/.test(symbol) ? "spectrum-sign spectrum-long" : "spectrum-sign" }, symbol),
        h("span", { class: "spectrum-keyword" }, keyword),
      );
    }
    if (SHIFTS.includes(key)) this.#shifts.set(key, button);
    return button;
  }

  #button(className: string, keys: string[]): HTMLElement {
    const button = h("button", { class: `spectrum-key ${className}` });
    button.type = "button";
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      button.setPointerCapture(event.pointerId);
      this.#press(event.pointerId, button, keys);
    });
    button.addEventListener("click", ({ detail }) => {
      // Only a click from the keyboard or a screen reader has no count.
      if (detail !== 0) return;
      this.#press(NO_POINTER, button, keys);
      this.#release(NO_POINTER);
    });
    return button;
  }

  #press(pointer: number, button: HTMLElement, own: string[]): void {
    const keys = [...new Set([...this.#latched, ...own])];
    const isLoneShift = isShift(keys) && this.#latched.size === 0 && this.#presses.size === 0;
    for (const press of this.#presses.values()) press.aloneSince = undefined;
    this.#latched.clear();
    this.#presses.set(pointer, { button, keys, aloneSince: isLoneShift ? performance.now() : undefined });
    button.classList.add("is-down");
    this.#report();
  }

  #release(pointer: number): void {
    const press = this.#presses.get(pointer);
    if (!press) return;
    this.#presses.delete(pointer);
    press.button.classList.remove("is-down");
    if (press.aloneSince !== undefined && performance.now() - press.aloneSince < LONGEST_TAP_MS) {
      for (const key of press.keys) this.#latched.add(key);
    }
    this.#report();
  }

  #held(): string[] {
    return [...new Set([...this.#presses.values()].flatMap((press) => press.keys))];
  }

  #report(): void {
    this.#onHold(this.#held());
    this.#showState();
  }

  #showState(): void {
    for (const [key, button] of this.#shifts) button.ariaPressed = String(this.#latched.has(key));
    this.element.classList.toggle("is-symbol", this.#latched.has("symbol") || this.#held().includes("symbol"));
  }
}

function isShift(keys: string[]): boolean {
  return keys.length === 1 && SHIFTS.some((shift) => keys.includes(shift));
}
