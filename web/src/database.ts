// What the page keeps in IndexedDB. If that is refused or full, play goes on without it.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { GameFile, Stored } from "./protocol";
import type { Entry } from "./story/log";

export const MAX_SCROLLBACK = 2500;

/** A game in the library. */
export interface Card {
  id: string;
  name: string;
  room?: string | undefined;
  png: string;
  date: number;
}

/** An entry of the scrollback. It `isSaved` if the autosave was written with it. */
type PastEntry = Entry & { game: string; isSaved: boolean };

interface Schema extends DBSchema {
  blobs: { key: string; value: Stored };
  cards: { key: string; value: Card };
  files: { key: string; value: GameFile };
  scrollback: { key: number; value: PastEntry; indexes: { game: string } };
}

export class Database {
  /** Called with whether what was last played has been kept. */
  onHealth: (isKept: boolean) => void = () => undefined;
  /** Written again with the next blobs, in case there is room by then. */
  private readonly unkept = new Map<string, Stored>();
  private readonly unkeptFiles = new Map<string, GameFile>();
  private hasSavedSinceEntry = false;
  private readonly opened = this.open();

  private async open(): Promise<IDBPDatabase<Schema>> {
    return openDB<Schema>("pawprint", 1, {
      upgrade(database) {
        database.createObjectStore("blobs", { keyPath: "name" });
        database.createObjectStore("cards", { keyPath: "id" });
        database.createObjectStore("files");
        database.createObjectStore("scrollback", { autoIncrement: true }).createIndex("game", "game");
      },
    });
  }

  private async use<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
    try {
      return await work(await this.opened);
    } catch {
      this.onHealth(false);
      return undefined;
    }
  }

  async blobs(): Promise<Stored[]> {
    return [...((await this.use((it) => it.getAll("blobs"))) ?? []), ...this.unkept.values()];
  }

  /** All or none. */
  async keepBlobs(blobs: Stored[]): Promise<void> {
    for (const blob of blobs) this.unkept.set(blob.name, blob);
    this.hasSavedSinceEntry = true;
    const all = [...this.unkept.values()];
    await this.use(async (database) => {
      const { store, done } = database.transaction("blobs", "readwrite");
      await Promise.all([done, ...all.map((blob) => store.put(blob))]);
      for (const blob of all) if (this.unkept.get(blob.name) === blob) this.unkept.delete(blob.name);
      await this.keepFiles(database);
      this.onHealth(true);
    });
  }

  /** The latest first. */
  async cards(): Promise<Card[]> {
    return ((await this.use((it) => it.getAll("cards"))) ?? []).sort((a, b) => b.date - a.date);
  }

  /** Not if there was no room for the game's file, or another tab has removed it: Continue would do nothing. */
  async keepCard(card: Card): Promise<void> {
    await this.use(async (it) => (await it.getKey("files", card.id)) && it.put("cards", card));
  }

  file(id: string): Promise<GameFile | undefined> {
    return this.use((it) => it.get("files", id));
  }

  async keepFile(id: string, file: GameFile): Promise<void> {
    this.unkeptFiles.set(id, file);
    await this.use((it) => this.keepFiles(it));
  }

  private async keepFiles(database: IDBPDatabase<Schema>): Promise<void> {
    for (const [id, file] of [...this.unkeptFiles]) {
      await database.put("files", file, id);
      this.unkeptFiles.delete(id);
    }
  }

  /** Takes a game out of the library. Its saves stay, for when it is opened again. */
  async forget(id: string): Promise<void> {
    await this.use((it) => Promise.all([it.delete("cards", id), it.delete("files", id)]));
  }

  /** Gives the last `count` entries, and drops the rest. */
  async scrollback(game: string, count: number): Promise<PastEntry[]> {
    const entries = await this.use(async (database) => {
      const keys = await database.getAllKeysFromIndex("scrollback", "game", game);
      const { store, done } = database.transaction("scrollback", "readwrite");
      const dropped = keys.slice(0, Math.max(0, keys.length - count));
      await Promise.all([done, ...dropped.map((key) => store.delete(key))]);
      return database.getAllFromIndex("scrollback", "game", game);
    });
    return entries ?? [];
  }

  async addToScrollback(game: string, entry: Entry): Promise<void> {
    const isSaved = this.hasSavedSinceEntry;
    this.hasSavedSinceEntry = false;
    await this.use((it) => it.add("scrollback", { ...entry, game, isSaved }));
  }
}
