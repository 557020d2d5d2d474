// The one lasting text box, with its history and completion.

import { button, h, icon } from "../dom";
import type { RemoteEngine } from "../protocol";
import { say } from "../words";

const MOST_SUGGESTIONS = 8;

export class CommandBox {
  readonly input = h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  private readonly send = h("button", { type: "submit", class: "round primary" }, icon("send"));
  private readonly suggestions = h("div", { class: "suggestions", role: "group" });
  readonly element = h("form", { class: "box" }, this.suggestions, h("div", { class: "field" }, this.input, this.send));
  private readonly history: string[] = [];
  private stepsBack = 0;
  private draft = "";
  private completion: { typed: string; start: number; words: string[] } = { typed: "", start: 0, words: [] };

  constructor(
    private readonly engine: RemoteEngine,
    private readonly onLine: (line: string) => void,
  ) {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(this.input.value);
      this.set("");
    });
    // A phone's keyboard goes away if the box loses the focus.
    this.element.addEventListener("mousedown", (event) => {
      if (event.target !== this.input) event.preventDefault();
    });
    this.input.addEventListener("input", () => void this.suggest());
    this.input.addEventListener("keydown", this.onKey.bind(this));
    this.input.addEventListener("paste", this.onPaste.bind(this));
  }

  applySettings(): void {
    this.input.ariaLabel = say("command");
    this.send.ariaLabel = say("send");
    this.suggestions.ariaLabel = say("suggestions");
  }

  remember(line: string): void {
    if (line && line !== this.history.at(-1)) this.history.push(line);
  }

  private submit(text: string): void {
    const line = text.trim();
    this.remember(line);
    this.stepsBack = 0;
    this.onLine(line);
  }

  private set(text: string): void {
    this.input.value = text;
    this.completion = { typed: text, start: 0, words: [] };
    this.suggestions.replaceChildren();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const steps = this.stepsBack + (event.key === "ArrowUp" ? 1 : -1);
      if (steps < 0 || steps > this.history.length) return;
      if (this.stepsBack === 0) this.draft = this.input.value;
      this.stepsBack = steps;
      this.set(this.history[this.history.length - steps] ?? this.draft);
    } else if (event.key === "Tab" && this.isInMidWord()) {
      void this.suggest().then(() => {
        const [first] = this.completion.words;
        if (first) this.take(first);
        else this.send.focus();
      });
    } else return;
    event.preventDefault();
  }

  /** Otherwise Tab moves on, as it does anywhere. */
  private isInMidWord(): boolean {
    return /\S$/.test(this.input.value);
  }

  /** Whole lines are played, and what follows the last stays in the box. */
  private onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.input;
    const lines = (value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0)).split(/[\r\n]+/);
    this.set(lines.pop() ?? "");
    for (const line of lines) if (line.trim()) this.submit(line);
  }

  private async suggest(): Promise<void> {
    const typed = this.input.value;
    const [start, all] = await this.engine.complete(typed);
    if (typed !== this.input.value) return;
    const words = all.slice(0, MOST_SUGGESTIONS);
    this.completion = { typed, start, words };
    const others = words.filter((word) => word !== typed.slice(start));
    this.suggestions.replaceChildren(...others.map((word) => button({}, this.take.bind(this, word), word)));
  }

  private take(word: string): void {
    this.set(`${this.completion.typed.slice(0, this.completion.start)}${word} `);
    this.input.focus();
  }
}
