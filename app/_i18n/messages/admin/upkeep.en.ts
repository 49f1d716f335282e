export default {
  upkeep: {
    repairing:
      'The search index is damaged or missing, and is being built from the database. No posting is lost, but searches may fail until it is done.',
    backupFailing: 'The daily backup fails, and is tried every hour. {reason}',
    unlistedProxy:
      'Requests come through a proxy at {address}, so all visitors share one client’s limits on requests and passwords. If that proxy is yours and sets X-Forwarded-For, add it to the .env file and restart: <code>TRUSTED_PROXIES={address}</code>',
  },
  transfer: {
    lead: 'Move seeds, keywords and postings in and out as spreadsheets. An import is previewed first, applied whole or not at all, and deletes nothing.',
    import: 'Import',
    list: 'What to import',
    encoding: 'Encoding of a text file',
    encodings: {
      'utf-8': 'UTF-8',
      gbk: 'GBK (CSV from Chinese Excel or WPS)',
      'utf-16le': 'UTF-16 (Excel’s Unicode text)',
    },
    file: 'File',
    fileHint:
      'CSV, Excel or a .zip of them, up to {megabytes} MB. An export from below makes a good template.',
    text: 'Or paste a list',
    textHint: 'One URL a line, or cells copied from a spreadsheet.',
    preview: 'Preview',
    ready: '{count, plural, one {# row is} other {# rows are}} ready.',
    tally: 'New: {added, number}. Changed: {changed, number}. Already there: {same, number}.',
    apply: '{count, plural, one {Import # row} other {Import # rows}}',
    firstRows: 'The first {count} rows are shown.',
    empty: 'There are no rows under the header.',
    unread: 'Not read: {columns}',
    badRows:
      '{count, plural, one {# row needs} other {# rows need}} putting right. Nothing is imported until then.',
    row: 'Row',
    cell: 'Cell',
    problem: 'Problem',
    effect: 'Effect',
    effects: {
      added: 'New',
      changed: 'Changed',
      same: 'Already there',
    },
    codes: {
      'no-title': 'has no title',
      'not-json': 'is not JSON',
      'extra-cells': 'has more cells than the header. Put quotes round a cell that holds the delimiter',
      'bad-value': 'has a value that is not valid',
      'bad-date': 'has a date that does not exist, or could be read two ways. Write it as 2027-03-01',
      'too-long': 'is too long',
    },
    export: 'Export',
    contents: 'Contents',
    columns: {
      seeds: 'URL, name, paused, delay and page budget',
      keywords: 'Keyword, weight and paused',
      postings: 'Every field of every posting, closed ones too',
    },
    largeWorkbook: 'There are more postings than an Excel sheet has rows. Export CSV instead.',
  },
  site: {
    lead: 'How the site presents itself to seekers.',
    identity: 'Name, logo and footer',
    name: 'Site name',
    logo: 'Logo',
    logoHint: 'A square PNG, JPEG or WebP of at most 200 kB.',
    footer: 'Footer text',
    footerHint: 'Such as who runs the site.',
    icp: 'ICP number',
    icpHint: 'Shown in the footer, linked to the ministry’s register.',
    contact: 'Contact for takedowns',
    contactHint: 'An e-mail address or phone for anyone who wants a posting removed.',
    save: 'Save',
    removeLogo: 'Remove the logo',
    https: {
      title: 'Serving students over HTTPS',
      off: 'Not set up',
      domain:
        'Ask your IT office for a domain name that points to this server, with ports 80 and 443 open. In mainland China the name needs an ICP filing.',
      proxy:
        'Put a proxy in front that holds the certificate. Caddy gets one by itself: <code>caddy reverse-proxy --from jobs.example.edu.cn --to 127.0.0.1:{port}</code>',
      setting:
        'Put the public address and the proxy’s in the .env file, and restart Zhisou: <code>PUBLIC_URL=https://jobs.example.edu.cn</code><code>TRUSTED_PROXIES=127.0.0.1</code>',
      more: 'For nginx, or a certificate from your school, see <code>docs/https.md</code>.',
    },
  },
};
