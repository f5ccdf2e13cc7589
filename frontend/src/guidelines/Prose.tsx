import "./guidelines.css";

export function Prose({ html }: { html: string }) {
  // The server renders the Markdown, and lets no HTML of the author's through.
  return <article class="card prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}
