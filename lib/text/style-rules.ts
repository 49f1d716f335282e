const DECLARATIONS = /\{[^{}]{0,2000}\}/g;
/** What tells a style rule from JSON, or from code that a posting quotes. */
const PROPERTY =
  /[{;\s](?:font|margin|padding|line-height|text|color|background|border|width|height|display|mso|size|page|list-style|vertical-align|position|float|overflow)[\w-]*\s?:/i;
/** Read backwards from the brace. A list of selectors may break its line after a comma. */
const SELECTORS = /(?<=((?:[\w.#@*:<!>+,[\]="/ \t-]|(?<=,)\n){0,400}\n?))/y;
const SELECTOR_START = /<!--|\/\*|[.#@*a-z]/i;
const RULE_END = /\s*(?:-->\s*)?/y;

/** Editors leave rules such as `.TRS_Editor P{margin:0}` in a text once their `<style>` tag has been stripped. */
export function withoutStyleRules(text: string): string {
  let kept = '';
  let copied = 0;
  for (const { 0: declarations, index } of text.matchAll(DECLARATIONS)) {
    const selectors = matchAt(SELECTORS, text, index)[1] ?? '';
    const start = Math.max(copied, index - selectors.length + Math.max(0, selectors.search(SELECTOR_START)));
    const followsRule = copied > 0 && start === copied;
    if (!PROPERTY.test(declarations) && !followsRule) continue;

    kept += text.slice(copied, start);
    copied = index + declarations.length;
    copied += matchAt(RULE_END, text, copied)[0]?.length ?? 0;
  }
  return kept + text.slice(copied);
}

function matchAt(sticky: RegExp, text: string, index: number): string[] {
  sticky.lastIndex = index;
  return sticky.exec(text) ?? [];
}
