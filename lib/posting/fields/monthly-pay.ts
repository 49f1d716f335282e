import type { PayPeriod, Salary } from '../posting.ts';

/** The paid days of a month, as Chinese labour rules count them. */
const WORKING_DAYS = 21.75;
const WORKING_HOURS = 8;

export const PERIODS_IN_A_MONTH: Readonly<Record<PayPeriod, number>> = {
  hour: WORKING_DAYS * WORKING_HOURS,
  day: WORKING_DAYS,
  month: 1,
  year: 1 / 12,
};

/** Pay as whole yuan a month, for filtering and sorting. Null without a figure, a period, or in other money. */
export function monthlyPay(salary: Salary | null): { min: number | null; max: number | null } | null {
  if (!salary?.period || salary.currency !== 'CNY') return null;

  const periods = PERIODS_IN_A_MONTH[salary.period];
  const monthly = (amount: number | null): number | null =>
    amount === null ? null : Math.round(amount * periods);
  return { min: monthly(salary.min), max: monthly(salary.max) };
}
