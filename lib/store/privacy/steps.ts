import { isDeepStrictEqual } from 'node:util';
import type { PackedSource } from '../../crawl/source.ts';
import { redactImage } from '../../images/redact.ts';
import { jobKeyOf } from '../../posting/grouping.ts';
import type { PostingFields } from '../../posting/posting.ts';
import { isRosterRow, redactPosting } from '../../privacy/postings.ts';
import { withoutPrivateData } from '../../privacy/private-data.ts';
import { publishChanges } from '../outbox.ts';
import type { Source } from '../pages/sources.ts';
import type { Tables } from '../store.ts';
import type { Part, PUBLIC_PARTS, Step } from './redaction.ts';

/** A page and its attachments as they would be kept today; null if they cannot be read, and so not checked. */
export type RedactSource = (source: Source) => Promise<PackedSource | null>;

const ROWS_PER_STEP = 500;
const FILES_PER_STEP = 50;

export function publicSteps(db: Tables): Record<(typeof PUBLIC_PARTS)[number], Step> {
  return {
    sightings: (after) => redactSightings(db, after),
    corrections: (after) => redactCorrections(db, after),
  };
}

/** A crawl may be writing the same rows, so each write names the value that it replaces. */
export function redactionSteps(db: Tables, redactSource: RedactSource): Record<Part, Step> {
  return {
    ...publicSteps(db),
    images: (after) => redactImages(db, after),
    posterJobs: (after) => redactSources(db, after, 'posterJob', redactSource),
    pages: (after) => redactPages(db, after),
    sources: (after) => redactSources(db, after, 'pageSource', redactSource),
  };
}

async function redactSightings(db: Tables, after: string): ReturnType<Step> {
  const rows = await db.sighting.findMany({
    where: { id: { gt: after } },
    orderBy: { id: 'asc' },
    select: { id: true, postingId: true, fields: true },
    take: ROWS_PER_STEP,
  });
  const changes = rows.flatMap((row) => {
    const fields: PostingFields = JSON.parse(row.fields);
    const redacted = isRosterRow(fields) ? null : redactPosting(fields);
    return isDeepStrictEqual(redacted, fields) ? [] : [{ row, redacted }];
  });

  async function write(tx: Tables): Promise<void> {
    for (const { row, redacted } of changes) {
      const where = { id: row.id, fields: row.fields };
      const data = redacted && { fields: JSON.stringify(redacted), jobKey: jobKeyOf(redacted) };
      await (data ? tx.sighting.updateMany({ where, data }) : tx.sighting.deleteMany({ where }));
    }
    await publishChanges(
      tx,
      changes.map(({ row }) => row.postingId),
    );
  }
  return { last: rows.at(-1)?.id, write };
}

async function redactCorrections(db: Tables, after: string): ReturnType<Step> {
  const rows = await db.amendment.findMany({
    where: { sightingId: { gt: after } },
    orderBy: { sightingId: 'asc' },
    select: { sightingId: true, corrections: true },
    take: ROWS_PER_STEP,
  });

  async function write(tx: Tables): Promise<void> {
    for (const row of rows) {
      const corrections = JSON.stringify(redactPosting(JSON.parse(row.corrections)));
      if (corrections === row.corrections) continue;

      await tx.amendment.updateMany({ where: row, data: { corrections } });
      const sighting = await tx.sighting.findUnique({ where: { id: row.sightingId } });
      await publishChanges(tx, [sighting?.postingId ?? row.sightingId]);
    }
  }
  return { last: rows.at(-1)?.sightingId, write };
}

async function redactImages(db: Tables, after: string): ReturnType<Step> {
  const rows = await db.image.findMany({
    where: { id: { gt: after } },
    orderBy: { id: 'asc' },
    select: { id: true, inscription: true, thumbnail: true },
    take: FILES_PER_STEP,
  });
  const redacted = await Promise.all(
    rows.map(({ inscription, thumbnail }) =>
      redactImage({ inscription: JSON.parse(inscription), thumbnail }),
    ),
  );

  async function write(tx: Tables): Promise<void> {
    for (const [at, { id }] of rows.entries()) {
      const image = redacted[at];
      if (!image) continue;

      const data = {
        inscription: JSON.stringify(image.inscription),
        thumbnail: new Uint8Array(image.thumbnail),
      };
      await tx.image.updateMany({ where: { id }, data });
    }
  }
  return { last: rows.at(-1)?.id, write };
}

async function redactPages(db: Tables, after: string): ReturnType<Step> {
  const rows = await db.page.findMany({
    where: { url: { gt: after } },
    orderBy: { url: 'asc' },
    select: { url: true, title: true, anchorText: true },
    take: ROWS_PER_STEP,
  });

  async function write(tx: Tables): Promise<void> {
    for (const row of rows) {
      const data = withoutPrivateData(row);
      if (!isDeepStrictEqual(data, row)) await tx.page.updateMany({ where: row, data });
    }
  }
  return { last: rows.at(-1)?.url, write };
}

async function redactSources(
  db: Tables,
  after: string,
  model: 'pageSource' | 'posterJob',
  redactSource: RedactSource,
): ReturnType<Step> {
  // A poster job has all the columns of a source.
  const tableOf = (tables: Tables): Tables['pageSource'] => tables[model] as Tables['pageSource'];
  const rows = await tableOf(db).findMany({
    where: { url: { gt: after } },
    orderBy: { url: 'asc' },
    select: { url: true, contentType: true, archive: true, sizes: true },
    take: FILES_PER_STEP,
  });
  const redacted = await Promise.all(rows.map(redactSource));

  async function write(tx: Tables): Promise<void> {
    for (const [at, where] of rows.entries()) {
      const source = redacted[at];
      if (!source) await tableOf(tx).deleteMany({ where });
      else if (Buffer.compare(source.archive, where.archive) !== 0)
        await tableOf(tx).updateMany({ where, data: { ...source, archive: new Uint8Array(source.archive) } });
    }
  }
  return { last: rows.at(-1)?.url, write };
}
