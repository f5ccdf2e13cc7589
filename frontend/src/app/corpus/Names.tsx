import { Fragment } from "preact";
import { entityName } from "../format";

export interface Named {
  name: string;
  group?: boolean | undefined;
  /** As CSS. */
  colour?: string | undefined;
}

/** "Nadia, Theo and the army", with each group marked as one. */
export function Names({ entities }: { entities: readonly Named[] }) {
  return entities.map(({ name, group, colour }, index) => (
    <Fragment key={index}>
      {index > 0 && (index === entities.length - 1 ? " and " : ", ")}
      <bdi style={{ color: colour }}>{entityName(name)}</bdi>
      {group && <span class="muted"> (group)</span>}
    </Fragment>
  ));
}

export function TagNames({ tags }: { tags: readonly string[] }) {
  return tags.map((tag) => (
    <Fragment key={tag}>
      {" "}
      <span class="tag-name">
        #<bdi>{tag}</bdi>
      </span>
    </Fragment>
  ));
}
