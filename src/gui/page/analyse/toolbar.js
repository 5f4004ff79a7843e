// The analysis board's buttons and keys.

/** @import { Study } from './analyse.js' */
import { button, html } from '../lib/dom.js';
import { openEditor } from './editor.js';
import { openExchange } from './exchange.js';
import { preparePrinting } from './print.js';

/** @param {Study} study */
export function steppingKeys(study) {
  /** @param {number} by */
  const sideways = (by) => {
    const siblings = study.node.parent?.children ?? [];
    return study.go(siblings[siblings.indexOf(study.node) + by]);
  };
  const keys = {
    Home: () => study.go(study.tree.root),
    ArrowLeft: () => study.go(study.node.parent),
    ArrowRight: () => study.go(study.node.children[0]),
    End: () => study.go(study.node.sequel().at(-1)),
    ArrowUp: () => sideways(-1),
    ArrowDown: () => sideways(1),
  };
  return Object.fromEntries(Object.entries(keys).map(([key, step]) => [key, () => study.stage.editor || step()]));
}

/** @param {Study} study */
export function toolbar(study) {
  const keys = steppingKeys(study);
  const playOn = async () =>
    (await import('../play/setup.js')).openSetup({ ...study.place, position: study.node.ply.fen });
  preparePrinting(study);
  return html(
    'div',
    { class: 'toolbar' },
    html(
      'div',
      { class: 'stepper' },
      button('First move', keys.Home, { icon: 'first', look: 'bare' }),
      button('Previous move', keys.ArrowLeft, { icon: 'previous', look: 'bare' }),
      button('Next move', keys.ArrowRight, { icon: 'next', look: 'bare' }),
      button('Last move', keys.End, { icon: 'last', look: 'bare' }),
    ),
    html(
      'div',
      { class: 'actions' },
      button('Flip', () => study.stage.flip(), { icon: 'flip', look: 'tool' }),
      button('Set up', () => openEditor(study), { icon: 'edit', look: 'tool' }),
      button('In and out', () => openExchange(study), { icon: 'exchange', look: 'tool' }),
      button('Print', () => print(), { icon: 'print', look: 'tool' }),
      button('Play on', playOn, { icon: 'play', look: 'tool' }),
    ),
  );
}
