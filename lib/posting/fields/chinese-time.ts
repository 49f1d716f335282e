import { DAY_MS, DAY_SECONDS, HOUR_MS } from '../../units.ts';

/** A day in China, with the seconds since its midnight when the hour is stated. */
export type Moment = { year: number; month: number; day: number; seconds: number | null };

/** China keeps UTC+8 all year. */
const OFFSET_MS = 8 * HOUR_MS;

export function momentAt(epochMs: number): Moment {
  const shifted = new Date(epochMs + OFFSET_MS);
  return {
    year: shifted.getUTCFullYear(),
    month: shifted.getUTCMonth() + 1,
    day: shifted.getUTCDate(),
    seconds: Math.floor((shifted.getTime() % DAY_MS) / 1000),
  };
}

export function epochMsOf({ year, month, day, seconds }: Moment): number {
  return Date.UTC(year, month - 1, day, 0, 0, seconds ?? 0) - OFFSET_MS;
}

export function lastDayOf(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/**
 * ISO 8601, or null for a day that the calendar lacks. Databases write a bare day as 00:00 and notices
 * end one at 24:00, so both give the day alone.
 */
export function formatMoment({ year, month, day, seconds }: Moment): string | null {
  if (day > lastDayOf(year, month)) return null;

  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  const time = (seconds ?? 0) % DAY_SECONDS;
  if (time === 0) return date;
  return `${date}T${twoDigits(time / 3600)}:${twoDigits((time / 60) % 60)}:${twoDigits(time % 60)}+08:00`;
}

/** An instant in full, such as `2027-01-05T00:00:00+08:00`. */
export function formatInstant(epochMs: number): string {
  return new Date(epochMs + OFFSET_MS).toISOString().replace(/\.\d+Z$/, '+08:00');
}

function twoDigits(value: number): string {
  return String(Math.floor(value)).padStart(2, '0');
}
