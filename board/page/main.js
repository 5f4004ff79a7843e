// Starts the page: connects, and shows the mode that the address names.

/** @import { Mode } from './lib/types.js' */
import { connected } from './lib/connection.js';
import { button, find } from './lib/dom.js';
import { ignoreDoubleClicks } from './lib/gestures.js';
import { toggleSound, toggleTheme, applyTheme, soundIsOn } from './lib/preferences.js';
import { toast } from './lib/toast.js';
import { mount as play } from './play/play.js';

/** @type {Record<string, () => Promise<Mode>>} */
const MODES = {
  play: async () => play,
  learn: async () => (await import('./learn/learn.js')).mount,
  puzzles: async () => (await import('./puzzles/puzzles.js')).mount,
  analyse: async () => (await import('./analyse/analyse.js')).mount,
  review: async () => (await import('./analyse/guest.js')).mount,
};

let visit = new AbortController();

/** @param {string | null} invitedTo the one game that a guest may see */
async function showMode(invitedTo) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, asked = '', rest = ''] = /^#\/(\w+)\/?(.*)$/.exec(location.hash) ?? [];
  const allowed = invitedTo ? ['play', 'learn', 'review'] : Object.keys(MODES);
  const name = allowed.includes(asked) ? asked : 'play';
  for (const link of find('nav').querySelectorAll('a')) {
    link.hidden = !allowed.includes(link.hash.slice(2));
    link.ariaCurrent = link.hash === `#/${name}` ? 'page' : null;
  }
  const mount = await MODES[name]().catch((error) => {
    toast('This part of the page cannot be loaded. Reload to try again.');
    throw error;
  });
  if (!signal.aborted) await mount(name === 'play' ? (invitedTo ?? rest) : rest, signal);
}

function addTools() {
  const sound = button('Sound', () => (sound.ariaPressed = String(toggleSound())), { icon: 'sound', look: 'bare' });
  sound.ariaPressed = String(soundIsOn());
  find('.masthead-tools').append(
    button('Rules', async () => (await import('./learn/rules.js')).showRules(), { icon: 'book', look: 'quiet' }),
    sound,
    button('Light or dark', toggleTheme, { icon: 'theme', look: 'bare' }),
  );
}

// A request that the server refuses ends here, unless its caller has a better place for the reason.
addEventListener('unhandledrejection', (event) => {
  if (!(event.reason instanceof Error) || event.reason.name !== 'Refusal') return;
  event.preventDefault();
  toast(event.reason.message);
});

applyTheme();
ignoreDoubleClicks();
addTools();
const { invited_to: invitedTo } = await connected;
addEventListener('hashchange', ({ newURL }) => {
  // The mode that is being left may have put its own address back between the click and this event.
  if (location.href !== newURL) history.replaceState(null, '', newURL);
  showMode(invitedTo);
});
showMode(invitedTo);
