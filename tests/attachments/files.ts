import { buffer } from 'node:stream/consumers';
import * as XLSX from '@e965/xlsx';
import iconv from 'iconv-lite';
import { ZipFile } from 'yazl';

export function workbook(rows: unknown[][], bookType: XLSX.BookType, merges: string[] = []): Buffer {
  const sheet = XLSX.utils.aoa_to_sheet(rows);
  sheet['!merges'] = merges.map(XLSX.utils.decode_range);
  return XLSX.write(XLSX.utils.book_new(sheet), { type: 'buffer', bookType });
}

/** As Chinese Windows writes one: its names are GBK, and nothing says so. */
export async function zip(files: Record<string, Buffer>): Promise<Buffer> {
  const names = Object.keys(files).map((name) => iconv.encode(name, 'gbk'));
  const standIn = (index: number): string => `<${index}>`.padEnd(names[index]?.length ?? 0, '_');

  const archive = new ZipFile();
  for (const [index, content] of Object.values(files).entries()) archive.addBuffer(content, standIn(index));
  archive.end();

  let bytes = (await buffer(archive.outputStream)).toString('latin1');
  for (const [index, name] of names.entries())
    bytes = bytes.replaceAll(standIn(index), name.toString('latin1'));
  return Buffer.from(bytes, 'latin1');
}

/** As a browser saves a page and its frames: each in its own charset, which the archive does not name. */
export function mhtml(...pages: Buffer[]): Buffer {
  const parts = pages.map((page, index) => {
    const quoted = page.toString('hex').toUpperCase().replace(/../g, '=$&').replace(/.{72}/g, '$&=\r\n');
    const location = `Content-Location: https://hr.qingxi.example/${index}.html`;
    return `--part\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n${location}\r\n\r\n${quoted}\r\n`;
  });
  const header =
    'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="part"';
  return Buffer.from(`${header}\r\n\r\n${parts.join('')}--part--\r\n`);
}
