// Turns the host's keyboard into the engine's events, and leaves the browser its own keys.

import type { KeyEvent } from "../protocol";

const NAMED_KEYS: Record<string, string> = {
  Enter: "Enter",
  Backspace: "Backspace",
  Escape: "Escape",
  Home: "Home",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
};
/** The engine's joystick fires on Tab, but here Tab moves the focus, so the key above it stands in. */
const FIRE_CODE = "Backquote";

export class Typing {
  /** Whether keys are the Spectrum's own, with a joystick. */
  isRaw = false;
  readonly #view: HTMLElement;
  readonly #send: (event: KeyEvent) => void;
  /** Each key's name as it went down, by its place: Shift may have changed it since. */
  readonly #held = new Map<string, string>();

  constructor(view: HTMLElement, send: (event: KeyEvent) => void) {
    this.#view = view;
    this.#send = send;
  }

  /** Takes keys until `signal` aborts. */
  listen(signal: AbortSignal): void {
    document.addEventListener("keydown", this.#press, { signal });
    document.addEventListener("keyup", this.#release, { signal });
    document.addEventListener("paste", this.#paste, { signal });
    document.addEventListener("focusin", this.releaseAll, { signal });
    window.addEventListener("blur", this.releaseAll, { signal });
  }

  readonly releaseAll = (): void => {
    if (this.#held.size > 0) this.#send({ kind: "blur" });
    this.#held.clear();
  };

  #isOurs(event: Event): boolean {
    if (event.defaultPrevented || document.querySelector("dialog:modal")) return false;
    const focus = document.activeElement;
    return focus === document.body || this.#view.contains(focus);
  }

  readonly #press = (event: KeyboardEvent): void => {
    // A Mac does not tell of keys that come up while Command is down.
    if (event.metaKey) this.releaseAll();
    if (!this.#isOurs(event) || isShortcut(event)) return;
    if (event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key)) return;
    const isFire = this.isRaw && event.code === FIRE_CODE;
    const key = this.#held.get(event.code) ?? (isFire ? "Tab" : nameOf(event));
    const hasText = !isFire && isCharacter(event.key);
    if (key === undefined && !hasText) return;
    event.preventDefault();
    if (key !== undefined) {
      this.#send({ kind: "down", key, isRepeat: this.#held.has(event.code) });
      this.#held.set(event.code, key);
    }
    // The engine can slow the repeats only of keys that it has a name for.
    if (hasText && (key !== undefined || !event.repeat)) this.#send({ kind: "text", text: event.key });
  };

  readonly #release = ({ code }: KeyboardEvent): void => {
    const key = this.#held.get(code);
    if (key !== undefined) this.#send({ kind: "up", key });
    this.#held.delete(code);
  };

  readonly #paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || !this.#isOurs(event)) return;
    event.preventDefault();
    this.#send({ kind: "text", text });
  };
}

function isCharacter(key: string): boolean {
  return /^.$/u.test(key);
}

/** AltGr, which Windows gives as Ctrl+Alt and a Mac as Alt, makes characters other than the key's own. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.metaKey) return true;
  if (event.altKey) return !isCharacter(event.key) || /[a-z\d ]/i.test(event.key);
  return event.ctrlKey || (event.shiftKey && event.key === "Insert");
}

/** A letter goes by the layout; a digit, which may need Shift or be changed by it, by its place. */
function nameOf({ key, code }: KeyboardEvent): string | undefined {
  if (key === "Shift") return code === "ShiftRight" ? "RightShift" : "LeftShift";
  if (/^[a-z\d ]$/i.test(key)) return key.toLowerCase();
  return NAMED_KEYS[key] ?? /^Digit(\d)$/.exec(code)?.[1];
}
