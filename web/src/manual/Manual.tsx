export function Manual({ page }: { page: string }) {
  return <h1>{page}</h1>;
}
