export * from './options.js';
export * from './sign-in.js';
