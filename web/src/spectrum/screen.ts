// The Spectrum's picture, as large as its box allows, with pawprint's command line over it.

import { h } from "../dom";
import { type Frames, SCREEN_HEIGHT, SCREEN_WIDTH } from "../protocol";

/** Pixels all of one size are worth a picture this much smaller. */
const LEAST_SHARE = 0.85;

export class Screen {
  readonly canvas = h("canvas");
  readonly #commandLine = h("output", { class: "spectrum-command" });
  readonly #picture = h("div", { class: "spectrum-picture" }, this.canvas, this.#commandLine);
  readonly element = h("div", { class: "spectrum-screen" }, this.#picture);
  readonly #context = this.canvas.getContext("2d", { alpha: false });

  constructor() {
    Object.assign(this.canvas, { width: SCREEN_WIDTH, height: SCREEN_HEIGHT, role: "img", tabIndex: 0 });
    new ResizeObserver(([box]) => {
      if (box) this.#fit(box.contentRect);
    }).observe(this.element);
  }

  show({ pixels, commandLine }: Frames): void {
    if (pixels) this.#context?.putImageData(new ImageData(pixels, SCREEN_WIDTH, SCREEN_HEIGHT), 0, 0);
    const line = commandLine ?? "";
    if (this.#commandLine.textContent !== line) this.#commandLine.textContent = line;
  }

  #fit({ width, height }: DOMRectReadOnly): void {
    const most = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT);
    const whole = Math.floor(most * devicePixelRatio) / devicePixelRatio;
    const scale = whole >= most * LEAST_SHARE ? whole : most;
    this.#picture.style.setProperty("--scale", String(scale));
  }
}
