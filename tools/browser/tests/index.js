// One process runs them all, so that Chromium starts once.
import './moves.js';
import './play.js';
import './trust.js';
import './analyse.js';
import './learn.js';
