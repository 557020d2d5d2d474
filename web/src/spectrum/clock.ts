// Paces the machine by the time of day, whatever the display's rate.

const FRAME_MS = 20;
/** After a longer delay the time is lost, so that the game never races. */
const MOST_FRAMES_AT_ONCE = 5;

export class FrameClock {
  readonly #run: (count: number) => Promise<void>;
  #isRunning = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #inFlight: Promise<void> | undefined;
  /** When the next frame is due. */
  #due = 0;

  /** `run` must not reject. It is not called again until it has resolved. */
  constructor(run: (count: number) => Promise<void>) {
    this.#run = run;
  }

  start(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#due = performance.now();
    if (!this.#inFlight) this.#schedule();
  }

  /** Resolves when no frames are being run. */
  async stop(): Promise<void> {
    this.#isRunning = false;
    clearTimeout(this.#timer);
    await this.#inFlight;
  }

  #schedule(): void {
    this.#timer = setTimeout(this.#tick, Math.ceil(this.#due - performance.now()));
  }

  readonly #tick = (): void => {
    const count = Math.max(1, 1 + Math.floor((performance.now() - this.#due) / FRAME_MS));
    this.#due += count * FRAME_MS;
    this.#inFlight = this.#run(Math.min(count, MOST_FRAMES_AT_ONCE)).then(() => {
      this.#inFlight = undefined;
      if (this.#isRunning) this.#schedule();
    });
  };
}
