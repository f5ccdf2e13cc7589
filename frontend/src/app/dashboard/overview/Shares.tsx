import { number, percent } from "../../format";

interface Share {
  name: string;
  count: number;
  /** The name of a colour in tokens.css. */
  colour: string;
}

/** How a whole divides: one bar, with every part's name and figures under it. */
export function Shares({ parts }: { parts: Share[] }) {
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  const paint = (colour: string) => ({ background: `var(--${colour})` });
  return (
    <div class="shares">
      <div class="shares-bar" aria-hidden="true">
        {parts.map(
          ({ name, count, colour }) =>
            count > 0 && <span key={name} style={{ ...paint(colour), flexGrow: count }} />,
        )}
      </div>
      <ul>
        {parts.map(({ name, count, colour }) => (
          <li key={name}>
            <span class="swatch" style={paint(colour)} />
            <span>{name}</span>
            <span>{number(count)}</span>
            <span class="muted">{percent(count / total)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
