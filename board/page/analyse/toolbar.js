// The analysis board's buttons and keys.

/** @import { Study } from './study.js' */
import { button, html } from '../lib/dom.js';
import { stepper } from '../lib/stepper.js';
import { openEditor } from './editor.js';
import { openExchange } from './exchange.js';
import { openLibrary } from './library-dialog.js';
import { preparePrinting } from './print.js';

/** @param {Study} study */
function addKeys(study) {
  /** @param {number} by */
  const sideways = (by) => {
    const siblings = study.node.parent?.children ?? [];
    return study.go(siblings[siblings.indexOf(study.node) + by]);
  };
  const steps = {
    Home: () => study.go(study.tree.root),
    ArrowLeft: () => study.go(study.node.parent),
    ArrowRight: () => study.go(study.node.children[0]),
    End: () => study.go(study.node.sequel().at(-1)),
    ArrowUp: () => sideways(-1),
    ArrowDown: () => sideways(1),
  };
  const { keys } = study.stage;
  for (const [key, step] of Object.entries(steps)) keys[key] = () => study.isLent || step();
  keys.f = () => study.flip();
}

/** @param {Study} study */
export function toolbar(study) {
  const playOn = async () =>
    (await import('../play/setup.js')).openSetup({ ...study.place, position: study.node.ply.fen });
  addKeys(study);
  preparePrinting(study);
  const tools = [
    button('Library', () => openLibrary(study), { icon: 'list', look: 'tool' }),
    button('Flip', () => study.flip(), { icon: 'flip', look: 'tool' }),
    button('Set up', () => openEditor(study), { icon: 'edit', look: 'tool' }),
    button('In and out', () => openExchange(study), { icon: 'exchange', look: 'tool' }),
    button('Print', () => print(), { icon: 'print', look: 'tool' }),
    button('Play on', playOn, { icon: 'play', look: 'tool' }),
  ];
  return [stepper(study.stage.keys), html('div', { class: 'tools' }, ...tools)];
}
