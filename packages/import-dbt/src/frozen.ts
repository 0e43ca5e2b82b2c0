import { columnIn } from './checks.js';
import { type Manifest, type Node, parentsOf } from './manifest.js';

// dbt compiles a test anew for each run, while a suite keeps one copy of its SQL. Whatever the test's Jinja read
// from the database or the clock is fixed in that copy, which would go on passing after the data changed.

const readings = {
  columns: /\b(get_columns_in_relation|get_missing_columns|get_column_schema_from_query)\s*\(/,
  query: /\b(run_query|load_result|load_relation|date_spine|adapter\s*\.\s*(get_relation|execute))\s*\(/,
  clock: /\brun_started_at\b|\b(datetime|date)\s*\.\s*(now|utcnow|today)\s*\(/,
};

type Reading = keyof typeof readings;

const reasons: Record<Reading, string> = {
  columns: 'its SQL holds the columns that dbt saw when it compiled. Write it as has_columns or rows_match',
  query: 'its SQL holds what dbt read from the database when it compiled. Write that query into the test',
  clock: "it holds the time at which dbt compiled. Use the database's clock in the test",
};

const readingsIn = (jinja: string): Reading[] => {
  const code = jinja.replace(/\{#.*?#\}/gs, '');
  return (Object.keys(readings) as Reading[]).filter((reading) => readings[reading].test(code));
};

/** The columns of a `dbt_utils.equality` of whole tables. Its SQL is right for as long as the tables have just these. */
export function equalColumns({ test_metadata: generic, compiled_code }: Node): string[] | undefined {
  if (generic?.name !== 'equality' || generic.namespace !== 'dbt_utils') return undefined;
  const { compare_columns, exclude_columns, precision } = generic.kwargs;
  if (compare_columns || exclude_columns || precision) return undefined;
  const list = /a_minus_b as \(\s*select (.+) from a\s/.exec(compiled_code ?? '')?.[1];
  const names = list?.split(',').map(columnIn);
  return names?.every((name) => name !== undefined) ? names : undefined;
}

/** Returns a function that tells why a test's compiled SQL cannot be kept, if it cannot. */
export function frozenReasons(manifest: Manifest): (test: Node) => string | undefined {
  // dbt lists the macros that run a test among those that it calls.
  const machinery = ['dbt', `dbt_${manifest.metadata.adapter_type}`];
  const byMacro = new Map<string, Reading[]>();

  function ofMacros(called: string[]): Reading[] {
    const reached = new Set(called);
    const found: Reading[] = [];
    for (const id of reached) {
      const macro = manifest.macros[id];
      if (!macro || machinery.includes(macro.package_name)) continue;
      const own = byMacro.get(id) ?? readingsIn(macro.macro_sql ?? '');
      byMacro.set(id, own);
      found.push(...own);
      for (const next of macro.depends_on?.macros ?? []) reached.add(next);
    }
    return found;
  }

  const ofNode = ({ raw_code, test_metadata, depends_on }: Node): Reading[] => [
    ...readingsIn(`${raw_code} ${JSON.stringify(test_metadata?.kwargs)}`),
    ...ofMacros(depends_on?.macros ?? []),
  ];

  /** An ephemeral model is compiled into each test of it. Its list of columns changes no test's verdict. */
  function ofEphemeralParents(test: Node): Reading[] {
    const reached = new Set([test]);
    for (const node of reached)
      for (const parent of parentsOf(manifest, node)) if (!parent.relation_name) reached.add(parent);
    reached.delete(test);
    return [...reached].flatMap(ofNode).filter((reading) => reading !== 'columns');
  }

  return (test) => {
    const { name, kwargs } = test.test_metadata ?? {};
    const namesItsColumns = (name === 'equality' && kwargs?.compare_columns) || equalColumns(test);
    const own = ofNode(test).filter((reading) => reading !== 'columns' || !namesItsColumns);
    const [reading] = [...own, ...ofEphemeralParents(test)];
    return reading && reasons[reading];
  };
}
