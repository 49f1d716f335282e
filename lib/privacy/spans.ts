/** A stretch of a text, up to but not including `end`. */
export type Span = { start: number; end: number };

/** A span, and what is to stand in its place. */
export type Cut = Span & { mark: string };

/** Nearly every text has none, and `matchAll` copies its pattern before it looks. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}

export function spanOf({ 0: found, index }: RegExpExecArray): Span {
  return { start: index, end: index + found.length };
}

/** In order, with those that overlap made one. That one is the first of them, lengthened. */
export function joined<Each extends Span>(spans: Each[]): Each[] {
  const apart: Each[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else apart.push({ ...span });
  }
  return apart;
}

/** The pieces of a text, with the cuts made in whichever of them they cover. The cuts are in order and apart. */
export function cutPieces(pieces: string[], cuts: Cut[]): string[] {
  let next = 0;
  let end = 0;
  return pieces.map((piece) => {
    const start = end;
    end += piece.length;

    let kept = '';
    let copied = 0;
    for (let cut = cuts[next]; cut && cut.start < end; cut = cuts[++next]) {
      if (cut.start >= start) kept += piece.slice(copied, cut.start - start) + cut.mark;
      copied = cut.end - start;
      if (cut.end > end) break;
    }
    return kept + piece.slice(copied);
  });
}
