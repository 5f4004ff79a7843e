// One process runs them all, so that Chromium starts once.
import './moves.js';
import './play.js';
import './openings.js';
import './trust.js';
import './analyse.js';
import './library.js';
import './learn.js';
import './understand.js';
import './link.js';
import './clocks.js';
import './progress.js';
import './phone.js';
import './input.js';
import './accessibility.js';
import './firefox.js';
import './site.js';
