import { testConnector } from '@dq/testkit';
import { useBigquery } from '@dq/warehouses';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

const engine = useBigquery();
testConnector(engine);
testFeatures(engine, 'BigQuery');
