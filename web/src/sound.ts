// Plays the machine's samples, and lets the audio hardware rest when there are none.

/** How far ahead a stream starts, so that a late frame leaves no gap. */
const LEAD_SECONDS = 0.06;
/** Beyond this, sound would lag the picture, so it is dropped. */
const LONGEST_STREAM_SECONDS = 0.25;
const LONGEST_TUNES_SECONDS = 60;
const SECONDS_BEFORE_REST = 2;
/** Anything quieter is silence. */
const FAINTEST = 1 / 4096;

export class Speaker {
  readonly #onRate: (sampleRate: number) => void;
  readonly #sources = new Set<AudioBufferSourceNode>();
  #context: AudioContext | undefined;
  #canSound = false;
  #isMuted = false;
  /** Where the queue ends, in whole samples on the context's clock, so that pieces join exactly. */
  #end = 0;
  #restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(onRate: (sampleRate: number) => void) {
    this.#onRate = onRate;
  }

  get isMuted(): boolean {
    return this.#isMuted;
  }

  set isMuted(isMuted: boolean) {
    this.#isMuted = isMuted;
    if (isMuted) this.stop();
  }

  /** Call from a tap or key: browsers allow sound only after one. */
  wake(): void {
    // With something queued, the system may have taken the sound away, as for a phone call.
    if (this.#canSound && this.#sources.size === 0) return;
    const context = (this.#context ??= new AudioContext());
    this.#resume(context);
  }

  /** Gapless, with a bounded queue. */
  stream(samples: Float32Array<ArrayBuffer>): void {
    this.#enqueue(samples, LONGEST_STREAM_SECONDS);
  }

  /** A whole tune, after any that is playing. */
  play(samples: Float32Array<ArrayBuffer>): void {
    this.#enqueue(samples, LONGEST_TUNES_SECONDS);
  }

  stop(): void {
    for (const source of this.#sources) source.stop();
    this.#end = 0;
  }

  #enqueue(samples: Float32Array<ArrayBuffer>, longestQueueSeconds: number): void {
    const context = this.#context;
    if (!context || !this.#canSound || this.#isMuted) return;
    const rate = context.sampleRate;
    const now = context.currentTime * rate;
    if (this.#end - now > longestQueueSeconds * rate) return;
    if (samples.every((sample) => Math.abs(sample) < FAINTEST)) {
      // Between notes, silence keeps its length.
      if (this.#sources.size > 0) this.#end += samples.length;
      return;
    }
    if (this.#end <= now || this.#sources.size === 0) this.#end = Math.ceil(now + LEAD_SECONDS * rate);

    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => {
      this.#sources.delete(source);
      this.#restSoon(context);
    };
    source.start(this.#end / rate);
    this.#end += samples.length;
    this.#sources.add(source);
    if (this.#sources.size === 1) this.#resume(context);
  }

  #resume(context: AudioContext): void {
    context.resume().then(
      () => {
        if (!this.#canSound) {
          this.#canSound = true;
          this.#onRate(context.sampleRate);
        }
        this.#restSoon(context);
      },
      // With no device to sound on, the game is played in silence.
      () => undefined,
    );
  }

  #restSoon(context: AudioContext): void {
    clearTimeout(this.#restTimer);
    if (this.#sources.size > 0) return;
    this.#restTimer = setTimeout(() => {
      if (this.#sources.size === 0) void context.suspend();
    }, SECONDS_BEFORE_REST * 1000);
  }
}
