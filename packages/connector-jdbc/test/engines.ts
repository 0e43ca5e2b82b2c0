import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import connector from '@dq/connector-jdbc';
import { postgres } from '@dq/fixtures';
import { sqlEngine, type TestEngine } from '@dq/testkit';

const folder = process.env.DQ_TEST_JDBC_JARS ?? '/usr/share/java';
export const jars = { h2: `${folder}/h2.jar`, postgres: `${folder}/postgresql.jar` };

const install = 'apt-get install default-jre-headless libh2-java libpostgresql-jdbc-java';
const hasJava = Boolean(process.env.JAVA_HOME) || spawnSync('java', ['-version']).status === 0;
const hasDrivers = Object.values(jars).every(existsSync);
export const skip =
  hasJava && hasDrivers ? undefined : `They need Java and two JDBC drivers. Get them with: ${install}`;
if (skip && process.env.DQ_REQUIRE_ENGINES) throw new Error(skip);
if (skip) console.warn(`Skipping the JDBC tests. ${skip}`);

export const newH2 = (settings = ''): { type: string; url: string; jar: string } => ({
  type: 'jdbc',
  url: `jdbc:h2:mem:test_${randomBytes(6).toString('hex')};DB_CLOSE_DELAY=-1${settings}`,
  jar: jars.h2,
});

export const h2: TestEngine = sqlEngine({
  name: 'H2 over JDBC',
  plugins: [connector],
  skip,
  slowQuery: 'SELECT SUM(X) FROM SYSTEM_RANGE(1, 100000000000)',
  fresh: async () => ({ connection: newH2(), drop: async () => {} }),
});

function overJdbc(postgresUrl: string): { type: string } & Record<string, string> {
  const { host, pathname, username: user, password } = new URL(postgresUrl);
  const url = `jdbc:postgresql://${host}${pathname}`;
  return { type: 'jdbc', url, user, password, jar: jars.postgres, driver: 'org.postgresql.Driver' };
}

export const postgresOverJdbc: TestEngine = {
  name: 'PostgreSQL over JDBC',
  plugins: [connector],
  skip: skip ?? postgres.skip,
  slowQuery: postgres.slowQuery,
  async load(tables) {
    const { connection, drop } = await postgres.load(tables);
    return { connection: overJdbc(String(connection)), drop };
  },
};
