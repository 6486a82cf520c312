import js from '@eslint/js';
import globals from 'globals';

export default [
    { ignores: ['**/dist/', 'src/generated/'] },
    js.configs.recommended,
    {
        rules: {
            eqeqeq: 'error',
            'max-len': ['error', 110],
            'max-lines-per-function': ['error', 60],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    { files: ['src/**'], languageOptions: { globals: { ...globals.browser, process: 'readonly' } } },
    {
        files: ['examples/page/**', 'test/browser/**', 'test/projects/**'],
        languageOptions: { globals: globals.browser },
    },
    { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
];
