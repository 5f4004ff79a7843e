import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', { code: 120, ignoreStrings: true, ignoreTemplateLiterals: true, ignoreComments: true }],
      'max-lines-per-function': ['error', { max: 70 }],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Users' text must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { files: ['board/page/**'], languageOptions: { globals: globals.browser } },
  { files: ['tools/browser/**', 'web/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
