import { Download, Eye } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { MOST_XLSX_ROWS } from '../../../../lib/tables/limits.ts';
import { buttonClass } from '../../../_ui/button.tsx';
import { Panel } from '../../../_ui/panel.tsx';
import { sizes } from '../../_server/health.ts';
import { MOST_UPLOAD_MB } from '../../_server/limits.ts';
import { adminPage, titled } from '../../_server/page.ts';
import { ActionForm } from '../../_ui/action-form.tsx';
import { ChoiceField, Field, TextField } from '../../_ui/field.tsx';
import { Columns, Hint, PageHead } from '../../_ui/layout.tsx';
import { Submit } from '../../_ui/submit.tsx';
import { Detailed, Table } from '../../_ui/table.tsx';
import { ClosedRows, ImportPreview } from './import-preview.tsx';

const LISTS = ['seeds', 'keywords', 'postings'] as const;
const ENCODINGS = ['utf-8', 'gbk', 'utf-16le'] as const;
const PASTED_LINES = 4;

export const generateMetadata = titled('transfer');

export default adminPage(async ({ store, query }) => {
  const t = await getTranslations('admin.transfer');
  const form = await getTranslations('admin.form');
  const nameOf = await getTranslations('admin.sections');
  const fitsWorkbook = (await sizes(store)).postings < MOST_XLSX_ROWS;

  const download = (file: string, format: string): ReactNode => (
    <a
      href={`/api/admin/export/${file}`}
      download
      aria-label={`${format}: ${file}`}
      className={buttonClass({ small: true })}
    >
      <Download size={16} />
      {format}
    </a>
  );

  return (
    <>
      <PageHead section="transfer" lead={t('lead')} />
      <Panel title={t('import')}>
        <ActionForm action="preview-import" resets>
          <Columns>
            <ChoiceField
              label={t('list')}
              name="list"
              defaultValue={query.list}
              options={LISTS.map((list) => [list, nameOf(list)])}
            />
            <ChoiceField
              label={t('encoding')}
              name="encoding"
              options={[
                ['auto', form('automatic')],
                ...ENCODINGS.map((name): [string, string] => [name, t(`encodings.${name}`)]),
              ]}
            />
            <Field
              label={t('file')}
              hint={t('fileHint', { megabytes: MOST_UPLOAD_MB })}
              name="file"
              type="file"
            />
            <TextField label={t('text')} hint={t('textHint')} name="text" rows={PASTED_LINES} />
          </Columns>
          <Submit>
            <Eye size={16} />
            {t('preview')}
          </Submit>
          <ImportPreview />
          <ClosedRows />
        </ActionForm>
      </Panel>
      <Panel title={t('export')}>
        <Table
          label={t('export')}
          items={LISTS}
          columns={[
            {
              head: t('contents'),
              kind: 'main',
              cell: (list) => <Detailed detail={t(`columns.${list}`)}>{nameOf(list)}</Detailed>,
            },
            { head: 'CSV', kind: 'buttons', cell: (list) => download(`${list}.csv`, 'CSV') },
            {
              head: 'Excel',
              kind: 'buttons',
              cell: (list) =>
                list !== 'postings' || fitsWorkbook ? download(`${list}.xlsx`, 'Excel') : null,
            },
          ]}
        />
        {!fitsWorkbook && <Hint>{t('largeWorkbook')}</Hint>}
      </Panel>
    </>
  );
});
