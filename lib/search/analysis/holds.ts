import { atomsOf, BREAK } from '../../text/atoms.ts';
import { all, any, type Condition } from './condition.ts';
import { addTerms, atomTerm, fewestTerms, pairTerm, type Term, ZONES, type Zone } from './terms.ts';

const WORD_ZONES = [ZONES.role, ZONES.aside];
const TITLE_ZONES = [...WORD_ZONES, ZONES.seam];

const LEGAL_FORM = /(?:股份)?有限(?:责任)?公司/g;

/** Nearly every name has one, so it is left out of the name's terms. */
export function withoutLegalForm(name: string): string {
  return name.replace(LEGAL_FORM, '\n');
}

/** For each pair of neighbours in a text, and each atom that has none, its term in a given zone. */
function piecesOf(text: string): Array<(zone: Zone) => Term> {
  const atoms = atomsOf(text);
  return atoms.flatMap((atom, index) => {
    if (atom === BREAK) return [];
    const next = atoms[index + 1];
    if (next) return (zone: Zone) => pairTerm(zone, atom, next);
    return atoms[index - 1] ? [] : (zone: Zone) => atomTerm(zone, atom);
  });
}

export function isSearchable(text: string): boolean {
  return atomsOf(text).length > 0;
}

/** The title has the text, even if only across the edge of a word. */
export function titleHolds(text: string): Condition {
  return all(piecesOf(text).map((piece) => any(TITLE_ZONES.map(piece))));
}

function holdsAsWord(text: string, zones: Zone[]): Condition {
  const pieces = piecesOf(text);
  const aligned = any(pieces.flatMap((piece) => zones.map(piece)));
  return pieces.length > 1 ? all([titleHolds(text), aligned]) : aligned;
}

export function titleHoldsWord(text: string): Condition {
  return holdsAsWord(text, WORD_ZONES);
}

/** The title has the word outside its brackets. */
export function roleHoldsWord(text: string): Condition {
  return holdsAsWord(text, [ZONES.role]);
}

/** The employer's name, or the notice's, has the text. */
export function nameHolds(text: string): Condition {
  return all(piecesOf(withoutLegalForm(text)).map((piece) => piece(ZONES.name)));
}

/** The text stands anywhere in the posting. A lone character is looked for in titles only. */
export function textHolds(text: string): Condition {
  const terms = fewestTerms(addTerms([], ZONES.text, atomsOf(text)));
  return terms.length > 0 ? all(terms) : titleHolds(text);
}

/** `nameHolds`, and the text stands in the posting with its legal form too. */
export function isNamed(text: string): Condition {
  return all([nameHolds(text), textHolds(text)]);
}
