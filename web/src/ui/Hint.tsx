/** What to do about a problem. Whatever it quotes for typing is set as code, so that no one types the quotes. */
export function Hint({ text = "" }: { text?: string }) {
  const pieces = text.split(/`([^`]+)`/);
  return <span class="hint">{pieces.map((piece, i) => (i % 2 === 1 ? <code key={i}>{piece}</code> : piece))}</span>;
}
