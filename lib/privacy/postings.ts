import type { PostingFields } from '../posting/posting.ts';
import { NAME } from './names.ts';
import { withoutPrivateData } from './private-data.ts';

const NAME_CELL = new RegExp(`^.{0,4}(?<!联系人|负责人|导师)姓名：${NAME}$`, 'm');

/** For fields that were read without redaction. A contact who was taken from a list of people goes with it. */
export function redactPosting<Fields extends Partial<PostingFields>>(fields: Fields): Fields {
  const redacted = withoutPrivateData(fields);
  const { contact, description = '' } = redacted;
  if (!contact || description === fields.description) return redacted;

  const stays = (detail: string): boolean =>
    description.includes(detail) || !fields.description?.includes(detail);
  const name = contact.name && stays(contact.name) ? contact.name : null;
  const [phones, emails] = [contact.phones.filter(stays), contact.emails.filter(stays)];
  return {
    ...redacted,
    contact: name || phones.length + emails.length > 0 ? { name, phones, emails } : null,
  };
}

/** Whether a notice's position is really a row of a list of people. Its own cells come before an empty line. */
export function isRosterRow({ announcement, headcount, description }: PostingFields): boolean {
  return announcement !== null && headcount === null && NAME_CELL.test(description.split('\n\n', 1).join(''));
}
