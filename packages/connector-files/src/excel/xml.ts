/// <reference path="./saxen.d.ts" />
import { DqError } from '@dq/core';
import { Parser } from 'saxen';
import { type Archive, damaged } from './archive.js';

export type Attributes = Record<string, string | undefined>;

/** Tags come without their prefix. Text comes decoded, and attributes as they are written. */
export interface XmlListener {
  open(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
}

/** A cell holds at most 32,767 characters. */
const maxBytesBetweenTags = 8 << 20;

const entities: Attributes = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** saxen's own decoder breaks characters past U+FFFF, and keeps the CRLF that XML reads as LF. */
export function decodeXml(written: string): string {
  if (!/[&\r]/.test(written)) return written;
  return written
    .replace(/\r\n?/g, '\n')
    .replace(/&(?:#(\d+|x[\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (whole, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (entities[name] ?? whole),
    );
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export function decodeEscapes(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** The reverse of both `decodeXml` and `decodeEscapes`. */
export const encodeText = (text: string): string =>
  text
    .replace(
      /_(?=x[\da-fA-F]{4}_)|[^\t\n -\ufffd]/g,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Tells `listener` of a part's XML, and yields after each piece of it. */
export async function* parseInPieces(
  archive: Archive,
  part: string,
  listener: XmlListener,
): AsyncGenerator<void> {
  const refuse = (error: Error): never => {
    throw new Error(`${part} is not XML (${error.message})`);
  };
  const parser = new Parser()
    .on('openTag', (name, attributes) => listener.open(withoutPrefix(name), attributes))
    .on('closeTag', (name) => listener.close?.(withoutPrefix(name)))
    .on('text', (text) => listener.text?.(decodeXml(text)))
    .on('cdata', (text) => listener.text?.(text))
    .on('error', refuse);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let sinceTag = 0;
  try {
    for await (const chunk of archive.read(part)) {
      sinceTag = chunk.includes('<') ? 0 : sinceTag + chunk.length;
      if (sinceTag > maxBytesBetweenTags) throw new Error(`${part} has a text of more than 8 MB`);
      parser.write(decoder.decode(chunk, { stream: true }));
      yield;
    }
    parser.end();
  } catch (error) {
    throw error instanceof DqError ? error : damaged(archive.name, error);
  }
}

export async function parsePart(archive: Archive, part: string, listener: XmlListener): Promise<void> {
  for await (const _ of parseInPieces(archive, part, listener));
}

/** Joins the runs of a rich text, without the phonetic guides that Japanese Excel adds. */
export function collectRichText(): Required<XmlListener> & { take(): string } {
  let collected = '';
  let inText = false;
  let inGuide = false;
  return {
    open(tag) {
      if (tag === 'rPh') inGuide = true;
      inText = tag === 't' && !inGuide;
    },
    close(tag) {
      if (tag === 'rPh') inGuide = false;
      inText = false;
    },
    text(text) {
      if (inText) collected += text;
    },
    take() {
      const text = decodeEscapes(collected);
      collected = '';
      return text;
    },
  };
}
