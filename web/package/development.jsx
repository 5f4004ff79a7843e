// The package under a bundler's development server.
//
// Vite 6 and 7 copy each dependency into one file in their cache, where the path to the worker leads nowhere. They leave
// a package in its place if its entry has this extension. The file is plain JavaScript, which any bundler reads.

export * from './browser.js';
