// Fills each <pre> of an example from the code that really runs, so that the two cannot differ.
//
//   <pre data-source="walker.js#gait">  the lines of that file between `#region gait` and `#endregion`
//   <pre data-markup="#ball, #door">    those A-Frame elements, with only their id, mixin and inbetween attributes
//
// This is a classic script, so that a page of markup also works when it is opened from disk.
(() => {
  const MOTION_ATTRIBUTE = /^(keyframes|tween|shared-motions|ik-)/;
  const SCRIPT_TOKENS = /(?<comment>\/\/.*)|(?<string>'[^']*'|`[^`]*`)|(?<number>\b\d[\d._]*\b)|(?<name>\w+(?=\())/g;
  const MARKUP_TOKENS = /(?<comment><!--.*|<\/?[\w-]+|>$)|(?<name>[\w-]+(?=="))|(?<string>[\w-]+:)|(?<number>(?<![\w#])-?\d[\d.]*m?s?)/g;

  async function readRegion(address) {
    const [path, name] = address.split('#');
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
    const lines = (await response.text()).split(/\r?\n/);
    const start = lines.findIndex((line) => line.match(/#region (\S+)/)?.[1] === name);
    const end = lines.findIndex((line, index) => index > start && line.includes('#endregion'));
    if (start < 0 || end < 0) throw new Error(`${path} has no region named "${name}"`);
    return lines.slice(start + 1, end).map((line) => line.slice(lines[start].search(/\S/)));
  }

  function readMarkup(selector) {
    const elements = [...document.querySelectorAll(selector)];
    if (elements.length === 0) throw new Error(`No element matches "${selector}"`);
    return elements.flatMap(({ localName, attributes }) => {
      const print = (pattern, gap) => [...attributes].filter(({ name }) => pattern.test(name))
        .map(({ name, value }) => `${gap}${name}="${value.replace(/\n\s*/g, '\n    ')}"`).join('');
      return `<${localName}${print(/^(id|mixin)$/, ' ')}${print(MOTION_ATTRIBUTE, '\n  ')}>`.split('\n');
    });
  }

  /** Strings go in as text nodes, so that no code is ever read as HTML. */
  function colourLine(line, tokens) {
    const pieces = [];
    let end = 0;
    for (const { 0: text, index, groups } of line.matchAll(tokens)) {
      const className = Object.keys(groups).find((kind) => groups[kind]);
      pieces.push(line.slice(end, index), Object.assign(document.createElement('span'), { className, textContent: text }));
      end = index + text.length;
    }
    return [...pieces, `${line.slice(end)}\n`];
  }

  /** Each line is a block that knows its indent, so that a line which wraps on a narrow screen hangs from that indent. */
  function makeLine(line, tokens) {
    const element = Object.assign(document.createElement('span'), { className: 'line' });
    element.style.setProperty('--indent', line.search(/\S|$/));
    element.append(...colourLine(line, tokens));
    return element;
  }

  async function fill(pre) {
    const { source, markup } = pre.dataset;
    try {
      const lines = source ? await readRegion(source) : readMarkup(markup);
      const tokens = lines[0].startsWith('<') ? MARKUP_TOKENS : SCRIPT_TOKENS;
      pre.replaceChildren(...lines.map((line) => makeLine(line, tokens)));
    } catch (error) {
      pre.textContent = error.message;
      throw error;
    }
  }

  addEventListener('DOMContentLoaded', () => {
    // From disk, a browser loads no module and fetches no file.
    if (location.protocol === 'file:' && document.querySelector('script[type=module], pre[data-source]')) {
      const textContent = 'This example needs a web server. Run `make demo`.';
      document.body.append(Object.assign(document.createElement('p'), { role: 'alert', textContent }));
    } else {
      document.querySelectorAll('pre[data-source], pre[data-markup]').forEach(fill);
    }
  });
})();
