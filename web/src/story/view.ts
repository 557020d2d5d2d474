// The story view: gives the game what it waits for, be that a line, a key or time.

import { button, h } from "../dom";
import type { RemoteEngine, Update, Wait } from "../protocol";
import { settings } from "../settings";
import { say } from "../words";
import { CommandBox } from "./box";
import { type Entry, Log } from "./log";

/** A line typed ahead passes so many waits for a key, and is then taken to be meant for none of them. */
const MOST_KEYS_PASSED = 50;

export class StoryView {
  readonly log: Log;
  readonly element: HTMLElement;
  private readonly box: CommandBox;
  private readonly question = h("p", { class: "question", "aria-live": "polite" });
  private readonly goOn = button({ class: "go-on", hidden: true }, this.press.bind(this, "\n"));
  private wait: Wait = { kind: "line" };
  private readonly typedAhead: string[] = [];
  private keysPassed = 0;
  private isBusy = false;
  private isShown = false;
  private timer = 0;

  constructor(
    private readonly engine: RemoteEngine,
    gameLanguage: string,
    private readonly onUpdate: (update: Update) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.log = new Log(gameLanguage);
    this.box = new CommandBox(engine, this.enter.bind(this));
    this.question.lang = gameLanguage;
    const prompt = h("div", { class: "prompt" }, this.question, this.goOn, this.box.element);
    this.element = h("div", { class: "story" }, this.log.element, prompt);
    this.log.element.addEventListener("click", () => {
      if (getSelection()?.isCollapsed !== false) this.press("\n");
    });
    // A phone's keyboard gives text, and no keys.
    this.box.input.addEventListener("input", () => {
      const { value } = this.box.input;
      if (value.length === 1 && this.takesKey(value)) {
        this.box.input.value = "";
        this.press(value);
      }
      this.setTimer();
    });
  }

  applySettings(): void {
    this.box.applySettings();
    this.log.element.ariaLabel = say("story");
    this.goOn.textContent = say("anyKey");
    this.setTimer();
  }

  /** Call before the view is in the page. */
  restore(past: Entry[]): void {
    this.log.restore(past);
    for (const { typed } of past) this.box.remember(typed ?? "");
  }

  start(): void {
    this.isShown = true;
    addEventListener("keydown", this.onKey);
    // On a phone that would bring up the keyboard, over the story.
    if (matchMedia("(pointer: fine)").matches) this.box.input.focus();
    this.setTimer();
  }

  stop(): void {
    this.isShown = false;
    removeEventListener("keydown", this.onKey);
    clearTimeout(this.timer);
  }

  enter(line: string): void {
    if (line === "" && this.wait.kind !== "line") this.press("\n");
    else if (line !== "") this.typedAhead.push(line);
    this.playOn();
  }

  show(update: Update, entry: Entry | undefined): void {
    this.wait = update.wait;
    this.element.dataset.wait = update.wait.kind;
    const hasTurn = update.passages.length > 0 || update.question !== "";
    if (hasTurn && update.question !== this.question.textContent) this.question.textContent = update.question;
    const hadFocus = document.activeElement === this.goOn;
    this.goOn.hidden = !["key", "pause"].includes(update.wait.kind);
    if (hadFocus && this.goOn.hidden) this.box.input.focus();
    if (entry) this.log.add(entry);
    this.setTimer();
  }

  private takesKey(key: string): boolean {
    return this.wait.kind === "key" && !this.isBusy && key !== "/";
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const { key, target } = event;
    const isOurs = target === document.body || target === this.log.element || target === this.box.input;
    const isOnButton =
      target instanceof HTMLButtonElement && key.length === 1 && key !== " " && !target.closest("dialog");
    if (!(isOurs || isOnButton) || event.ctrlKey || event.metaKey || event.altKey) return;
    if ((key.length === 1 || key === "Enter") && this.box.input.value === "" && this.takesKey(key)) {
      event.preventDefault();
      this.press(key === "Enter" ? "\n" : key);
    } else if (key.length === 1) {
      if (key !== " " || target === this.box.input) this.box.input.focus();
      // The letter is the start of the next command.
      if (this.wait.kind === "pause") this.press(key);
    }
  };

  private press(key: string): void {
    if (this.isBusy) return;
    if (this.wait.kind === "key") this.send(() => this.engine.key(key));
    else if (this.wait.kind === "pause") this.send(() => this.engine.letTimePass());
  }

  /** Plays what has been typed ahead. */
  playOn(): void {
    const line = this.typedAhead[0];
    if (line === undefined || this.isBusy || !this.isShown) return;
    const needsPrompt = !line.startsWith("/") || line.startsWith("/go ");
    const isInTheWay = ["key", "pause"].includes(this.wait.kind) && needsPrompt;
    if (isInTheWay && this.keysPassed++ < MOST_KEYS_PASSED) {
      this.press("\n");
      return;
    }
    this.typedAhead.shift();
    this.keysPassed = 0;
    this.send(async () => ({ ...(await this.engine.line(line)), typed: line }));
  }

  /** Until the answer comes, lines are typed ahead and no time passes. */
  send(ask: () => Promise<Update>): void {
    clearTimeout(this.timer);
    this.isBusy = true;
    this.element.classList.add("busy");
    ask()
      .finally(() => {
        this.isBusy = false;
        this.element.classList.remove("busy");
      })
      .then(this.onUpdate)
      .catch(this.onError)
      .finally(this.playOn.bind(this));
  }

  /** The clock stops once the player begins to type, so that nothing half typed is snatched away. */
  private setTimer(): void {
    clearTimeout(this.timer);
    const { kind, seconds } = this.wait;
    const isLimit = kind === "line" && settings.timeLimits === "on" && this.box.input.value === "";
    if (seconds === undefined || !this.isShown || !(kind === "pause" || isLimit)) return;
    this.timer = setTimeout(() => {
      const isAway = document.hidden || document.querySelector("dialog, .drawer.open") !== null;
      if (this.isBusy) return;
      if (isLimit && isAway) this.setTimer();
      else this.send(() => this.engine.letTimePass());
    }, seconds * 1000);
  }
}
