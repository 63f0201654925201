/**
 * For each piece of a text, the lines that it completes, without their "\n". Unlike `readline`, it reads no further
 * ahead than it is asked. `checkLength` is told how long a line has grown, and may refuse it by throwing.
 */
export async function* splitLines(
  text: AsyncIterable<string>,
  checkLength?: (length: number) => void,
): AsyncIterable<string[]> {
  let open = '';
  for await (const piece of text) {
    const lines = piece.split('\n');
    lines[0] = open + lines[0];
    checkLength?.(lines[0].length);
    open = lines.pop()!;
    yield lines;
  }
  if (open) yield [open];
}
