/**
 * The build puts this in place of `string-width`, for yargs. It lays out the help before every command, and
 * Unicode's width rules take longer to load than the rest of it. The help is ASCII.
 */
export default function helpWidth(text: string): number {
  return text.length;
}
