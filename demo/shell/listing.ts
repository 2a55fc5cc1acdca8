// Code on the page: coloured, and always as text.
import { element } from '../kit/dom.js';

const keywords =
  'as|const|else|export|false|for|from|function|if|import|interface|let|new|of|return|true|type|typeof';
const tokens = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*.*)/.source,
    /(?<string>'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`)/.source,
    `(?<keyword>(?<!\\.)\\b(?:${keywords})\\b(?!:))`,
    /(?<number>\b(?:0x[\da-f]+|\d[\d_.]*|Infinity)\b)/.source,
    /(?<call>\b\w+(?=\())/.source,
  ].join('|'),
  'g',
);

function colouredLine(text: string): HTMLElement {
  const line = element('span', { className: 'line' });
  line.style.setProperty('--indent', `${text.length - text.trimStart().length}ch`);
  let done = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(tokens)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    line.append(text.slice(done, index), element('span', { className }, token));
    done = index + token.length;
  }
  line.append(`${text.slice(done)}\n`);
  return line;
}

/** A captioned block of code with a button that copies it. */
export function listing(caption: string, text = ''): { figure: HTMLElement; show(text: string): void } {
  const code = element('code');
  const button = element('button', { type: 'button', ariaLabel: `Copy ${caption}` }, 'Copy');
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = 'Copied';
    } catch {
      // There is no clipboard over plain HTTP, or without permission.
      getSelection()?.selectAllChildren(code);
      button.textContent = 'Selected';
    }
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  };
  const fill = () => code.replaceChildren(...text.split('\n').map(colouredLine));
  const show = (fresh: string) => {
    // Writing the same text again would clear the user's selection.
    if (fresh === text) return;
    text = fresh;
    fill();
  };
  fill();
  const head = element('figcaption', {}, caption, button);
  return { figure: element('figure', {}, head, element('pre', {}, code)), show };
}
