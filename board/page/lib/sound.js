// The knock of a tower being put down.

import { soundIsOn } from './preferences.js';

const UNIT_HERTZ = 520;
const SECONDS = 0.09;
const VOLUME = 0.16;

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} mass a heavier tower sounds deeper */
export function knock(mass) {
  // Browsers refuse sound, with a warning, until the page has been used.
  if (!soundIsOn() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const [now, hertz] = [audio.currentTime, UNIT_HERTZ / Math.cbrt(mass)];
  const tone = new OscillatorNode(audio, { type: 'triangle' });
  const loudness = new GainNode(audio);
  tone.frequency.setValueAtTime(hertz, now).exponentialRampToValueAtTime(hertz / 2, now + SECONDS);
  loudness.gain.setValueAtTime(VOLUME, now).exponentialRampToValueAtTime(VOLUME / 100, now + SECONDS);
  tone.connect(loudness).connect(audio.destination);
  tone.start(now);
  tone.stop(now + SECONDS);
}
