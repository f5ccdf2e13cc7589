import type { ComponentChildren } from "preact";

interface Props {
  title: ComponentChildren;
  /** What this is for, in a sentence or two. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A page's heading and content. */
export function Page({ title, lead, actions, children }: Props) {
  return (
    <>
      <div class="heading">
        <h1>{title}</h1>
        {actions && <div class="actions">{actions}</div>}
        {lead && <p class="lead">{lead}</p>}
      </div>
      <div class="stack">{children}</div>
    </>
  );
}

/** One topic of a page, on a card. */
export function Section({ title, lead, actions, children }: Props) {
  return (
    <section class="card section">
      <div class="heading">
        <h2>{title}</h2>
        {actions && <div class="actions">{actions}</div>}
        {lead && <p class="lead">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

/** A few headline figures: `<Figures items={[["Scenes", 20], ["Labels", 412]]} />`. */
export function Figures({ items }: { items: [name: string, value: ComponentChildren][] }) {
  return (
    <dl class="figures">
      {items.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
