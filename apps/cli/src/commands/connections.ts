import type { CommandGroup } from '../command.js';

export default {
  usage: 'connections',
  summary: 'Save, list, test or delete connections',
  order: 60,
  examples: ['dq connections add shop postgres://app@db/shop', 'dq connections test shop'],
  commands: async () => (await import('./connections/actions.js')).default,
} satisfies CommandGroup;
