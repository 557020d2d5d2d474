// What the page and the engine say to each other. crates/web writes these shapes as JSON.

/** A colour is one of the Spectrum's, 0 to 7; none means the game's usual one. */
export interface Style {
  ink?: number;
  paper?: number;
  inverse?: boolean;
}

/** Words, or an ornament: glyphs from left to right, each 8 rows of 8 pixels with the leftmost in bit 7. */
export type Run = Style & ({ text: string; emphasis?: boolean } | { glyphs: number[][] });

export type Passage =
  | { kind: "text"; runs: Run[]; centred: boolean }
  | { kind: "picture"; png: string; width: number; height: number; words: string }
  | { kind: "clear" };

export interface Wait {
  kind: "line" | "key" | "pause" | "tape" | "over";
  /** The length of a pause, or the time limit. */
  seconds?: number;
}

/** All that one input, or some frames, led to. */
export interface Update {
  /** The line that was played, in either view. */
  typed?: string;
  /** The room's heading, if the game keeps it in its status bar and it has just changed. */
  heading?: string;
  passages: Passage[];
  /** The game's prompt, without its marker. */
  question: string;
  /** What pawprint itself has to say. */
  notes: string[];
  /** Terms, each with what there is to say of it. */
  table: [string, string][];
  /** The player has asked for the map. */
  showsMap: boolean;
  /** The line has yet to be answered: call `searchOn` while it has more to do, and then `endSearch`. */
  startsSearch: boolean;
  hasQuit: boolean;
  wait: Wait;
  status: string[];
  room?: string;
  /** Files that the player has asked for, to be downloaded. */
  files: { name: string; base64: string }[];
}

export type View = "story" | "spectrum";

/** One of the games on a tape or in a zip. */
export interface Part {
  name: string;
  entry?: string;
  number?: number;
}

export interface GameFile {
  name: string;
  /** None for the demo. */
  bytes?: Uint8Array;
  part?: Part;
}

export interface Opened {
  /** Made from the game's content. */
  id: string;
  /** Otherwise it has no story, and plays in the Spectrum view. */
  isPaw: boolean;
  isResumed: boolean;
  /** Of the game's own text. */
  language: "en" | "es";
  parts: Part[];
  update: Update;
}

export interface Surroundings {
  rooms: { name: string; column: number; row: number; untaken: string[]; objects: string[] }[];
  /** Rooms are indices. */
  ways: { from: number; to: number; direction?: string; words: string }[];
  here?: number;
  carried: string[];
}

export interface Save {
  name: string;
  /** In milliseconds since 1970. */
  date: number;
  room?: string;
  turn?: number;
  /** The screen; none if the save is damaged. */
  png?: string;
  /** For a position that the game's own SAVE made, its blob. */
  tape?: string;
}

/** A blob of pawprint's data folder. */
export interface Stored {
  name: string;
  bytes: Uint8Array;
  date: number;
}

/**
 * A key of the host's: "a" to "z", "0" to "9", " ", or Enter, Backspace, Escape, Tab, Left, Right, Up, Down, Home,
 * LeftShift, RightShift or Control. A character follows its key's "down", if it has one.
 */
export type KeyEvent =
  | { kind: "down"; key: string; isRepeat: boolean }
  | { kind: "up"; key: string }
  | { kind: "text"; text: string }
  | { kind: "blur" }
  /** The Spectrum's keys that are now held: "a" to "z", "0" to "9", " ", "enter", "caps" and "symbol". */
  | { kind: "hold"; keys: string[] }
  /** Changes between typing by character and the Spectrum's own keys, with arrows and Tab as a joystick. */
  | { kind: "switch" };

export const SCREEN_WIDTH = 320;
export const SCREEN_HEIGHT = 240;

export interface Frames {
  /** The last frame, border included, as RGBA; none if it is the same as the one before. */
  pixels?: Uint8ClampedArray<ArrayBuffer>;
  /** Mono, at the rate given to `listen`. */
  samples: Float32Array<ArrayBuffer>;
  /** The line for pawprint that is being typed, to be shown over the screen. */
  commandLine?: string;
  updates: Update[];
}

export interface Download {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** What the worker does. A call that fails rejects with a message for the player. */
export interface Engine {
  /** Hands over blobs from the browser's storage. */
  put(blobs: Stored[]): void;
  /** Several, if the player has a choice to make. */
  parts(file: GameFile): Part[];
  open(file: GameFile, resume: boolean, hasHints: boolean): Opened;
  /** A line for the game or, if it starts with a slash, for pawprint. */
  line(text: string): Update;
  key(key: string): Update;
  letTimePass(): Update;
  /** Runs a slice of the search for a hint, and tells whether that was the last. */
  searchOn(): boolean;
  endSearch(isCancelled: boolean): Update;
  /** What the game has sounded in the story view since the last call. */
  sound(): Float32Array<ArrayBuffer>;
  /** Where the last word starts, and what it could become. */
  complete(typed: string): [number, string[]];
  setView(view: View): Update;
  /** Turns sound on, at this rate, or off with 0. */
  listen(sampleRate: number): void;
  /** In the Spectrum view, takes the events and then runs so many frames. */
  frames(events: KeyEvent[], count: number): Frames;
  surroundings(): Surroundings;
  /** The latest picture or else the screen, as a PNG in base64. */
  cover(): string;
  /** Each character of the game's font, with its 8 rows. */
  font(): Record<string, number[]>;
  saves(): Save[];
  /** A save as .szx; with no name, the game as it stands. */
  exportSave(name?: string): Download;
  exportPosition(tape: string): Download;
  /** Goes on from an .szx, or offers a .tap to the game's LOAD. */
  importSave(name: string, bytes: Uint8Array): Update;
  /** The HTML report, with the live state. */
  inspect(): string;
  /** What has been played: a test file, or a zip of one with its snapshots. */
  recording(): Download;
  /** The open game inside `player`, which is the text of player.html. */
  publish(player: string, title: string, hasSpoilers: boolean, isZip: boolean): Download;
}

/** The engine as the page sees it. */
export type RemoteEngine = {
  [Method in keyof Engine]: (...args: Parameters<Engine[Method]>) => Promise<ReturnType<Engine[Method]>>;
};

/** What `pawprint publish` puts in the element with the id "published", which otherwise holds `null`. */
export interface Published {
  title: string;
  name: string;
  /** None for the demo. */
  base64?: string;
  part?: Part;
  hasSpoilers: boolean;
}

export interface Request {
  id: number;
  method: keyof Engine;
  args: unknown[];
}

/** With the blobs that the call has written. */
export type Response = { id: number; written: Stored[] } & ({ result: unknown } | { error: string });
