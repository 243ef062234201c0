// One instance of nihilo.wasm, and the reading and writing of its memory.

import { NihiloError } from "./types.js";

type Call = (...values: (number | bigint)[]) => number;

const decoder = new TextDecoder();

/** Reads the fields of a C struct or array, in order. */
export class Fields {
  constructor(
    private readonly native: Native,
    private address: number,
  ) {}

  private take(bytes: number): DataView {
    this.address += bytes;
    return new DataView(this.native.memory.buffer, this.address - bytes, bytes);
  }

  int(): number {
    return this.take(4).getInt32(0, true);
  }

  int64(): number {
    return Number(this.take(8).getBigInt64(0, true));
  }

  move(): number {
    return this.take(2).getUint16(0, true);
  }

  text(): string {
    return this.native.text(this.int());
  }

  /** Follows a pointer. */
  target(): Fields {
    return this.native.fields(this.int());
  }

  skip(bytes: number): this {
    this.address += bytes;
    return this;
  }

  /** The address of the next field. */
  here(): number {
    return this.address;
  }

  list<T>(count: number, read: (fields: Fields) => T): T[] {
    return Array.from({ length: count }, () => read(this));
  }
}

export class Native {
  /** Hears the running search's progress. */
  onProgress: ((result: number) => void) | null = null;
  private exports: WebAssembly.Exports = {};

  static async instantiate(module: WebAssembly.Module): Promise<Native> {
    const native = new Native();
    // The C library would use these only to report a fatal error. The engine does no input or output.
    const notSupported = 58;
    const system = WebAssembly.Module.imports(module).map(({ name }) => [name, () => notSupported]);
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: Object.fromEntries(system),
      host: {
        clock: () => BigInt(Math.floor(performance.now())),
        progress: (_context: number, result: number) => native.onProgress?.(result),
      },
    });
    native.exports = instance.exports;
    native.call("_initialize");
    return native;
  }

  get memory(): WebAssembly.Memory {
    return this.exports.memory as WebAssembly.Memory;
  }

  call(name: string, ...values: (number | bigint)[]): number {
    return (this.exports[name] as Call)(...values);
  }

  // WebAssembly hands addresses over as signed numbers, hence each `>>> 0`.
  fields(address: number): Fields {
    return new Fields(this, address >>> 0);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.memory.buffer, address >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Lends `use` a copy of some bytes or of a string, or that many bytes of space. */
  borrow<T>(content: Uint8Array | string | number, use: (address: number) => T): T {
    const bytes = bytesOf(content);
    const address = this.call("malloc", bytes.length + 1) >>> 0;
    if (address === 0) throw new NihiloError("out of memory", "there is not enough memory");
    try {
      new Uint8Array(this.memory.buffer).set(bytes, address);
      return use(address);
    } finally {
      this.call("free", address);
    }
  }
}

function bytesOf(content: Uint8Array | string | number): Uint8Array {
  if (typeof content === "number") return new Uint8Array(content);
  if (typeof content !== "string") return content;
  // A zero would end the text early in C, and so hide what follows it.
  return new TextEncoder().encode(`${content.replaceAll("\0", "\uFFFD")}\0`);
}
