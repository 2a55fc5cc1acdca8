// The fixed parts of index.html.
const part = (selector: string) => document.querySelector<HTMLElement>(selector)!;

export const page = {
  menu: part('#menu'),
  scene: part('#scene'),
  title: part('#title'),
  summary: part('#summary'),
  pages: part('#pages'),
  view: part('#view'),
  readouts: part('#readouts'),
  pause: part('#pause'),
  controls: part('#controls'),
  code: part('#code'),
};

/** Covers the scene with `message`, or uncovers it. */
export function showNotice(message?: string, retry?: () => void): void {
  part('#notice').hidden = !message;
  part('#notice p').textContent = message ?? '';
  Object.assign(part('#notice button'), { hidden: !retry, onclick: retry ?? null });
  page.pause.hidden = !!message;
}
