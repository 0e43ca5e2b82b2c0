export * from './engines.js';
export * from './proxy.js';
export * from './tunnel.js';
