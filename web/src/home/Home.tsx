export function Home() {
  return <h1>House rules</h1>;
}
