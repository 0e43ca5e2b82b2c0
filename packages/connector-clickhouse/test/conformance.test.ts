import { testConnector } from '@dq/testkit';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';
import { useClickhouse } from './engine.js';

const engine = useClickhouse().engine;
testConnector(engine);
testFeatures(engine, 'ClickHouse');
