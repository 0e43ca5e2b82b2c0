import { testConnector } from '@dq/testkit';
import { useClickhouse } from './engine.js';

testConnector(useClickhouse().engine);
