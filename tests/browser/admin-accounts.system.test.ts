import { describe, expect, test } from 'vitest';
import { adminDesk, LANGUAGES } from './admin-desk.ts';

describe.each(LANGUAGES)('accounts in %s', (language) => {
  const desk = adminDesk();
  const form = (page, button: string) =>
    page.locator('form', { has: page.getByRole('button', { name: button, exact: true }) });

  test('a new admin signs in and changes their password, which signs their other browser out', async () => {
    const first = await desk.admin(language, '/admin/accounts');
    const { t } = first;
    const adding = form(first.page, t('accounts.addAdmin'));
    await first.field('door.username', adding).fill('Mei');
    for (const key of ['door.password', 'door.repeat']) await first.field(key, adding).fill('first password');
    await first.press(t('accounts.addAdmin'));

    const [mei, elsewhere] = [await desk.visitor(language), await desk.visitor(language)];
    for (const browser of [mei, elsewhere]) await browser.signIn('mei', 'first password');
    await mei.open('/admin/accounts');
    const changing = form(mei.page, t('accounts.changePassword'));
    await mei.field('accounts.currentPassword').fill('a guess at it');
    for (const key of ['accounts.newPassword', 'door.repeat'])
      await mei.field(key, changing).fill('second password');
    await mei.press(t('accounts.changePassword'));
    expect(await mei.complaint()).toContain(t('accounts.currentPassword'));
    await mei.field('accounts.currentPassword').fill('first password');
    await mei.press(t('accounts.changePassword'));

    expect((await mei.page.request.get('/api/admin/status')).status()).toBe(200);
    expect((await elsewhere.page.request.get('/api/admin/status')).status()).toBe(401);
    await mei.press(t('door.signOut'));
    expect((await mei.page.request.get('/api/admin/status')).status()).toBe(401);
  });

  test('the command line resets a forgotten password', async () => {
    expect((await desk.instance.run('reset-password', 'nobody')).stderr).toContain('admin, mei');
    const { stdout } = await desk.instance.run('reset-password', 'mei');

    const { t, signIn, complaint, sees, violations } = await desk.visitor(language);
    await signIn('mei', 'second password');
    expect(await complaint()).toContain(t('form.faults.wrongPassword'));
    expect(await violations()).toEqual([]);
    await signIn('mei', stdout.trim());
    await sees(t('door.signedInAs', { username: 'mei' }));
  });

  test('a token lets a script act in its own name, but not make accounts, until it is revoked', async () => {
    const { t, page, open, field, press, confirm, row } = await desk.admin(language, '/admin/accounts');
    await field('accounts.tokenName').fill('nightly');
    await press(t('accounts.addToken'));
    const headers = {
      authorization: `Bearer ${await page.getByText(/^zhisou_/).innerText()}`,
      'content-type': 'application/json',
    };
    const call = async (action: string, body: object) =>
      (
        await fetch(new URL(`/api/admin/${action}`, desk.instance.url), {
          method: 'POST',
          headers,
          body: JSON.stringify(body),
        })
      ).status;

    expect(await call('add-keyword', { term: '博士后流动站', weight: 4 })).toBe(200);
    expect(await call('add-token', { name: 'another' })).toBe(403);
    await press(t('row.delete', { name: 'nightly' }));
    await confirm('delete-token');
    expect(await call('add-keyword', { term: '访问学者', weight: 4 })).toBe(401);

    await open('/admin/log');
    const [, ...entry] = await row('博士后流动站').getByRole('cell').allInnerTexts();
    expect(entry).toEqual(['admin (nightly)', t('done.add-keyword'), '博士后流动站 4']);
  });

  test('an admin can delete another, but not themselves', async () => {
    const { t, page, press, confirm, row } = await desk.admin(language, '/admin/accounts');
    await press(t('row.delete', { name: 'mei' }));
    await confirm('delete-admin');
    expect(await row('mei').count()).toBe(0);

    const data = { username: 'admin', confirmed: true };
    expect((await page.request.post('/api/admin/delete-admin', { data })).status()).toBe(400);
  });
});
