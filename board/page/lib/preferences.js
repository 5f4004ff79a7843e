// The theme and the sound.

import { recall, remember } from './storage.js';

export function applyTheme() {
  document.documentElement.dataset.theme = recall('theme', '');
}

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
  remember('theme', dataset.theme);
}

export function soundIsOn() {
  return recall('sound', true);
}

export function toggleSound() {
  remember('sound', !soundIsOn());
  return soundIsOn();
}
