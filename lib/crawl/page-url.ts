/** Longer addresses are traps, and PostgreSQL cannot index much longer keys. */
const LONGEST_URL = 2000;

/** Parameters that say who is visiting or how they came, not what they asked for. */
const VISITOR_PARAMETERS = [
  /^(j|php|asp|asp\.net_)sess(ion)?id\w{0,8}=/i,
  /^(utm_\w+|cfid|cftoken|spm|fbclid|gclid|bd_vid|_t|_)=/i,
];

const SESSION_IN_PATH = /;(jsessionid|sid|phpsessid)=[^/]*|\/\([A-Z]\(\w{20,}\)\)/gi;

/** `#/job/1` and `#!job/1` name pages of a single-page site; `#top` names a place on this one. */
const ROUTE = /^#(!.|\/.)/;

/**
 * The one address under which a page is known, or null when the link is not to a web page.
 * Sign-in details, session ids, tracking parameters and plain fragments are dropped.
 */
export function pageUrl(link: string, base?: string): URL | null {
  const url = URL.parse(link, base);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return null;

  if (url.href.includes('#') && !ROUTE.test(url.hash)) url.hash = '';
  if (url.username || url.password) Object.assign(url, { username: '', password: '' });
  if (/[;(]/.test(url.pathname)) url.pathname = url.pathname.replace(SESSION_IN_PATH, '');
  if (url.href.length > LONGEST_URL) return null;

  if (url.href.includes('?')) {
    const parameters = url.search.slice(1).split('&');
    const asked = parameters.filter((pair) => pair && !VISITOR_PARAMETERS.some((name) => name.test(pair)));
    if (asked.length < parameters.length) url.search = asked.join('&');
  }
  return url;
}
