import { EngineError, LinkError, messageOf } from '../support/errors.js';

/** SQLSTATEs of a lost link, a refused sign-in, a rollback, a lack of resources or rights, a lock and a timeout. */
const wholeStatementState = /^((08|28|40|53|55|57|58)[\dA-Z]{3}|42501|70100|HYT0\d|HY008)$/;

/** The statement is too long or too deep, which a smaller one is not. */
const tooComplexState = /^54[\dA-Z]{3}$/;

/** Most engines give no such code, so their words have to do. */
const wholeStatementWords = [
  /\b(time(d | |-)?out|deadline|time limit|(execution|(max_)?statement)[ _]time)\b/i,
  /\b(cancell?(ed|ing|ation)?|aborted|interrupted|killed|terminated)\b/i,
  /\b(quotas?|billed|billing|bytes scanned|resource monitor|governor|throttl\w+|too many (requests|connections))\b/i,
  /\b(limits?|rate|resources)\b.*\bexceeded\b|\bexceed(s|ed)\b.*\b(limits?|resources?|maximum (cpu |execution )?time)\b/i,
  /\b(denied|forbidden|(not |un)authori[sz]ed|privileges?|permissions?|expired)\b/i,
];

/**
 * Whether another statement might succeed. After a timeout, a cancellation or a refusal, trying one would
 * multiply the wait and the bill, or slip under a limit that someone set on purpose.
 */
export function mayLieInExpression(error: unknown): boolean {
  const seen = new Set<unknown>();
  for (let link = error; link !== undefined && !seen.has(link); link = Reflect.get(Object(link), 'cause')) {
    seen.add(link);
    if (link instanceof LinkError) return false;
    if (link instanceof EngineError) return !link.final;
    const states = ['code', 'sqlState'].map((key) => String(Reflect.get(Object(link), key)));
    if (states.some((state) => wholeStatementState.test(state))) return false;
    if (states.some((state) => tooComplexState.test(state))) return true;
    // Quotes and `LINE 1:` repeat the data and the SQL, in which "cancelled" is only an order's status.
    const [said = ''] = messageOf(link)
      .replace(/"[^"\n]*"|(?<!\w)'[^'\n]*'/g, '')
      .split(/\n\s*LINE \d/);
    if (wholeStatementWords.some((words) => words.test(said))) return false;
  }
  return true;
}
