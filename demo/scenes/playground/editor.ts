// The box for a motion's text, with what is wrong with it underneath.
import { type Stage, element } from '../../kit/index.js';

export interface Editor {
  readonly text: string;
  /** Shows an error or a remark beside the text, in place of the last. */
  report(message?: unknown): void;
}

export function makeEditor(stage: Stage, value: string, onEdit: () => void): Editor {
  const area = element('textarea', {
    value,
    ariaLabel: 'Motion',
    rows: 18,
    wrap: 'off',
    spellcheck: false,
    autocapitalize: 'off',
    oninput: onEdit,
  });
  const status = element('samp', { role: 'status' });
  stage.aside(
    element('figure', { className: 'editor' }, element('figcaption', {}, 'motion.json'), area, status),
  );
  return {
    get text() {
      return area.value;
    },
    report(message = '') {
      status.textContent = message instanceof Error ? message.message : String(message);
      area.ariaInvalid = `${message instanceof Error}`;
    },
  };
}
