import { testConnector } from '@dq/testkit';
import { useSnowflake } from '@dq/warehouses';
import { testFeatures } from '../../../tooling/fixtures/test/features.js';

const engine = useSnowflake();
testConnector(engine);
testFeatures(engine, 'Snowflake');
