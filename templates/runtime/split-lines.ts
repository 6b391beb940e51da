import { type Chunk, readChunks, type TextSource } from "./read-chunks.js";

interface Decoder {
  decode(bytes?: Uint8Array, options?: { stream: boolean }): string;
}

declare const TextDecoder: new (
  label: "utf-8",
  options: { fatal: boolean; ignoreBOM: boolean },
) => Decoder;
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

/** A line without its BOM and line end, or why it cannot be read. Lines count from 1. */
export type TextLine =
  | { readonly ok: true; readonly line: number; readonly text: string }
  | { readonly ok: false; readonly line: number; readonly message: string };

export interface LineOptions {
  /** A line with more UTF-8 bytes than this is refused. The default is 64 MiB. */
  readonly maxLineBytes?: number;
}

const defaultMaxLineBytes = 67_108_864;
const bomAndReturnBytes = 4;
const lineFeed = 0x0a;

/** The lines of a source that are not blank. It holds one line in memory at a time. */
export async function* splitLines(
  source: TextSource,
  options?: LineOptions,
): AsyncGenerator<TextLine, void> {
  const buffer = new LineBuffer(options?.maxLineBytes ?? defaultMaxLineBytes);
  for await (const chunk of readChunks(source)) {
    const isText = typeof chunk === "string";
    for (let start = 0; start < chunk.length; ) {
      const found = isText ? chunk.indexOf("\n", start) : chunk.indexOf(lineFeed, start);
      const end = found === -1 ? chunk.length : found;
      const piece = isText ? chunk.slice(start, end) : chunk.subarray(start, end);
      const line = found === -1 ? buffer.append(piece) : buffer.finish(piece);
      if (line !== undefined) yield line;
      start = end + 1;
    }
  }
  const last = buffer.finish("");
  if (last !== undefined) yield last;
}

/** Gathers a line. Bytes are decoded as they come, so a source may reuse its buffer. */
class LineBuffer {
  private readonly maxBytes: number;
  private readonly wholeDecoder = strictDecoder();
  /** Only for a line that spans chunks: a decoder that has streamed loses its fast path. */
  private streamDecoder: Decoder | undefined;
  private line = 1;
  private text = "";
  /** Bytes, or code units where the source is text. Never more than the size in UTF-8. */
  private size = 0;
  private refused = false;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** Gives a refusal as soon as there is one, and then ignores the rest of the line. */
  append(piece: Chunk, isLast = false): TextLine | undefined {
    if (this.refused) return undefined;
    this.size += piece.length;
    if (this.size > this.maxBytes + bomAndReturnBytes) return this.refuseAsTooLong();
    try {
      this.text += this.decode(piece, isLast);
      return undefined;
    } catch {
      return this.refuse("the line is not valid UTF-8");
    }
  }

  finish(piece: Chunk): TextLine | undefined {
    const result = this.append(piece, true) ?? this.completed();
    this.line++;
    this.text = "";
    this.size = 0;
    this.refused = false;
    this.streamDecoder = undefined;
    return result;
  }

  private decode(piece: Chunk, isLast: boolean): string {
    if (typeof piece === "string") return (this.streamDecoder?.decode() ?? "") + piece;
    if (isLast) return (this.streamDecoder ?? this.wholeDecoder).decode(piece);
    this.streamDecoder ??= strictDecoder();
    return this.streamDecoder.decode(piece, { stream: true });
  }

  private completed(): TextLine | undefined {
    // Any line may have a BOM, since files get concatenated.
    const start = this.text.startsWith("\ufeff") ? 1 : 0;
    const text = this.text.slice(start, this.text.endsWith("\r") ? -1 : undefined);
    if (!/[^ \t\r]/.test(text)) return undefined;
    // A code unit takes at most three bytes.
    if (text.length * 3 > this.maxBytes && new TextEncoder().encode(text).length > this.maxBytes) {
      return this.refuseAsTooLong();
    }
    return { ok: true, line: this.line, text };
  }

  private refuseAsTooLong(): TextLine {
    const mebibytes = this.maxBytes / 2 ** 20;
    const limit = Number.isInteger(mebibytes) ? `${mebibytes} MiB` : `${this.maxBytes} bytes`;
    return this.refuse(`the line is longer than the limit of ${limit}`);
  }

  private refuse(message: string): TextLine {
    this.refused = true;
    this.text = "";
    return { ok: false, line: this.line, message };
  }
}

function strictDecoder(): Decoder {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
}
