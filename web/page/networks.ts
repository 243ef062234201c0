// The networks that the page plays by: those that ship with it, and the player's own, which IndexedDB keeps.

import type { Game, Nihilo } from "nihilo";

export interface OwnNetwork {
  id: string;
  /** The file's. */
  name: string;
}

function answerOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once any change has been written. */
async function inStore<T>(use: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  const opening = indexedDB.open("nihilo");
  opening.onupgradeneeded = () => opening.result.createObjectStore("networks");
  const database = await answerOf(opening);
  try {
    const transaction = database.transaction("networks", "readwrite");
    const written = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([use(transaction.objectStore("networks")), written]))[0];
  } finally {
    database.close();
  }
}

export class Networks {
  /** The shipped ones by family, and the player's by id. */
  private readonly loaded = new Map<string, Uint8Array | undefined>();

  constructor(private readonly nihilo: Nihilo) {}

  /** Nothing for a game that ships without a network. */
  async bytesOf(game: Game, own: OwnNetwork | undefined): Promise<Uint8Array | undefined> {
    if (!own && !this.nihilo.hasDefaultNetwork(game)) return undefined;
    const key = own?.id ?? game.family;
    if (!this.loaded.has(key)) this.loaded.set(key, await (own ? this.stored(own) : this.shipped(game)));
    return this.loaded.get(key);
  }

  /** Also forgets those that are not `inUse`. False if the browser would not store it. */
  async keep({ id }: OwnNetwork, bytes: Uint8Array, inUse: (string | undefined)[]): Promise<boolean> {
    this.loaded.set(id, bytes);
    const replace = async (store: IDBObjectStore) => {
      for (const key of await answerOf(store.getAllKeys()))
        if (!inUse.includes(key as string)) store.delete(key);
      store.put(bytes, id);
      return true;
    };
    return inStore(replace).catch(() => false);
  }

  private async stored({ id, name }: OwnNetwork): Promise<Uint8Array> {
    const bytes = await inStore((store) => answerOf(store.get(id))).catch(() => undefined);
    if (!bytes) throw new Error(`This browser no longer has your network ${name}.`);
    return bytes;
  }

  private async shipped(game: Game): Promise<Uint8Array | undefined> {
    try {
      const network = await this.nihilo.defaultNetwork(game);
      // A download may be cut short, or be a hotel's login page.
      this.nihilo.createEngine(game, { network, tableBytes: 1 }).dispose();
      return network;
    } catch {
      throw new Error(`${game.title} could not be loaded. Check your connection, and try again.`);
    }
  }
}
