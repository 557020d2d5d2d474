// The Spectrum view: the exact screen, its sound and its keyboards, run by frame.

import { h } from "../dom";
import type { KeyEvent, RemoteEngine, Update } from "../protocol";
import type { Speaker } from "../sound";
import { FrameClock } from "./clock";
import { TouchKeyboard } from "./keyboard";
import { Screen } from "./screen";
import { Typing } from "./typing";
import { WORDS } from "./words";

export class SpectrumView {
  readonly element: HTMLElement = h("div", { class: "spectrum" });
  readonly #engine: RemoteEngine;
  readonly #speaker: Speaker;
  readonly #onUpdate: (update: Update) => void;
  readonly #onError: (error: unknown) => void;
  /** For the next request. */
  readonly #events: KeyEvent[] = [];
  readonly #clock = new FrameClock((count) => this.#run(count));
  readonly #screen = new Screen();
  readonly #typing = new Typing(this.element, (event) => this.#events.push(event));
  readonly #keyboard = new TouchKeyboard((keys) => this.#events.push({ kind: "hold", keys }));
  readonly #help = h("p", { class: "spectrum-help" });
  readonly #keyboardButton = this.#toggle("spectrum-tool-keyboard", (isOn) => {
    this.#showKeyboard(isOn);
  });
  readonly #ownKeysButton = this.#toggle("spectrum-tool-keys", (isOn) => {
    this.#useOwnKeys(isOn);
  });
  readonly #fullScreenButton = this.#toggle("spectrum-tool-full", (isOn) => {
    this.#fillScreen(isOn);
  });
  /** Exists while the view is started. */
  #listeners: AbortController | undefined;
  #stopped = Promise.resolve();

  constructor(
    engine: RemoteEngine,
    speaker: Speaker,
    onUpdate: (update: Update) => void,
    onError: (error: unknown) => void,
  ) {
    this.#engine = engine;
    this.#speaker = speaker;
    this.#onUpdate = onUpdate;
    this.#onError = onError;
    const tools = h(
      "div",
      { class: "spectrum-tools" },
      this.#keyboardButton,
      this.#ownKeysButton,
      this.#fullScreenButton,
    );
    const controls = h("div", { class: "spectrum-controls" }, this.#help, tools, this.#keyboard.element);
    this.element.append(this.#screen.element, controls);
    this.#help.hidden = true;
    this.#showKeyboard(matchMedia("(pointer: coarse)").matches);
    this.setLanguage("en");
  }

  start(): void {
    if (this.#listeners) return;
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    const wake = () => {
      this.#speaker.wake();
    };
    this.#typing.listen(signal);
    document.addEventListener("keydown", wake, { signal });
    this.element.addEventListener("pointerup", wake, { signal });
    window.addEventListener("blur", this.#keyboard.releaseAll, { signal });
    document.addEventListener("visibilitychange", this.#runIfSeen, { signal });
    document.addEventListener(
      "fullscreenchange",
      () => {
        this.#showAsFull(document.fullscreenElement !== null);
      },
      { signal },
    );
    if (this.#typing.isRaw) this.#events.push({ kind: "switch" });
    this.#screen.canvas.focus({ preventScroll: true });
    void this.#stopped.then(this.#runIfSeen);
  }

  /** Resolves when no request is in flight. */
  stop(): Promise<void> {
    if (!this.#listeners) return this.#stopped;
    this.#listeners.abort();
    this.#listeners = undefined;
    this.#fillScreen(false);
    this.#speaker.stop();
    // The engine is left as a new game finds it: typing by character, with nothing held.
    this.#typing.releaseAll();
    this.#keyboard.releaseAll();
    if (this.#typing.isRaw) this.#events.push({ kind: "switch" });
    const events = this.#events.splice(0);
    this.#stopped = Promise.all([this.#stopped, this.#clock.stop()]).then(async () => {
      if (events.length > 0) await this.#run(0, events);
    });
    return this.#stopped;
  }

  setLanguage(language: "en" | "es"): void {
    const words = WORDS[language];
    this.#screen.canvas.ariaLabel = words.screen;
    this.#keyboardButton.textContent = words.showKeyboard;
    this.#ownKeysButton.textContent = words.ownKeys;
    this.#fullScreenButton.textContent = words.fullScreen;
    this.#help.textContent = words.ownKeysHelp;
    this.#keyboard.setWords(words);
  }

  readonly #runIfSeen = (): void => {
    if (this.#listeners && !document.hidden) this.#clock.start();
    else void this.#clock.stop();
  };

  async #run(count: number, events = this.#events.splice(0)): Promise<void> {
    try {
      const frames = await this.#engine.frames(events, count);
      this.#screen.show(frames);
      if (this.#listeners) this.#speaker.stream(frames.samples);
      for (const update of frames.updates) this.#onUpdate(update);
    } catch (error) {
      // Going on would repeat the error fifty times a second.
      void this.stop();
      this.#onError(error);
    }
  }

  #toggle(className: string, onChange: (isOn: boolean) => void): HTMLButtonElement {
    const button = h("button", { class: className });
    button.type = "button";
    button.ariaPressed = "false";
    button.addEventListener("click", ({ detail }) => {
      onChange(button.ariaPressed !== "true");
      // After a click with the mouse, the next Enter is meant for the game.
      if (detail > 0) this.#screen.canvas.focus({ preventScroll: true });
    });
    return button;
  }

  #showKeyboard(isShown: boolean): void {
    this.#keyboard.releaseAll();
    this.#keyboard.element.hidden = !isShown;
    this.#keyboardButton.ariaPressed = String(isShown);
    this.element.classList.toggle("has-keyboard", isShown);
  }

  #useOwnKeys(isRaw: boolean): void {
    this.#typing.releaseAll();
    this.#typing.isRaw = isRaw;
    if (this.#listeners) this.#events.push({ kind: "switch" });
    this.#ownKeysButton.ariaPressed = String(isRaw);
    this.#help.hidden = !isRaw;
  }

  /** The view fills the window, so that notes still show over it, and the window the screen where that is allowed. */
  #fillScreen(isFull: boolean): void {
    this.#showAsFull(isFull);
    if (isFull && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
    if (!isFull && document.fullscreenElement) void document.exitFullscreen();
  }

  #showAsFull(isFull: boolean): void {
    this.element.classList.toggle("is-full", isFull);
    this.#fullScreenButton.ariaPressed = String(isFull);
  }
}
