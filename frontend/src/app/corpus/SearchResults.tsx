import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { count, list as joined } from "../../ui/words";
import { type Paged, PagedTable } from "../parts/PagedTable";
import { Quote } from "../parts/Quote";
import { SceneLink } from "../parts/SceneLink";
import type { Column } from "../parts/Table";
import { useSettling } from "../parts/useSettling";
import { navigate } from "../router";
import { Names, TagNames } from "./Names";

type Found = Schemas["Found"];

export const SETTLED_BY = {
  agreed: "Agreed",
  union: "Union",
  majority: "Majority",
  model: "Annotator and model",
  expert: "Expert",
  single: "One annotator",
  imported: "Imported",
};

interface Props {
  list: Paged<Found>;
  noun: string;
  filtered: boolean;
  /** When there will be some. */
  hint: string;
  /** Between the mention and its label. */
  columns?: Column<Found>[];
  /** The name of whoever is searched for. */
  sought?: string | undefined;
}

/** A label or an answer of this result. */
export function FoundNames({ names, groups }: { names: string[]; groups: string[] }) {
  return <Names entities={names.map((name) => ({ name, group: groups.includes(name) }))} />;
}

export function SearchResults({ list, noun, filtered, hint, columns = [], sought }: Props) {
  const settling = useSettling(list.reload);
  const clear = <Button onClick={() => navigate(location.pathname)}>Clear the search</Button>;
  return (
    <div class="stack results">
      {settling.notice}
      <p class="muted" role="status">
        {list.data?.count ? count(list.data.count, noun) : ""}
      </p>
      <PagedTable
        label="Results"
        list={list}
        columns={[
          {
            title: "Mention",
            cell: (found) => (
              <>
                <Quote {...found} />
                <SceneLink scene={found.scene} span={found.span} />
              </>
            ),
          },
          ...columns,
          {
            title: "Label",
            cell: ({ label, how, groups, through, tags }) =>
              (how !== "disputed" || label.length + tags.length > 0) && (
                <span class="people">
                  <FoundNames names={label} groups={groups} />
                  {how !== "disputed" && !label.length && "No mention"}
                  <TagNames tags={tags} />
                  {through.length > 0 && sought && (
                    <span class="muted found-through">
                      <bdi>{sought}</bdi> belongs to <bdi>{joined(through)}</bdi>.
                    </span>
                  )}
                </span>
              ),
          },
          {
            title: "Settled",
            cell: ({ how }) =>
              how === "disputed" ? (
                <span class="badge bad">Disputed</span>
              ) : (
                <span class="badge">{SETTLED_BY[how]}</span>
              ),
          },
        ]}
        empty={
          filtered ? (
            <Empty title={`No ${noun} matches`} actions={clear}>
              A word must be the whole mention. End it with * to find all that start with it.
            </Empty>
          ) : (
            <Empty title={`No ${noun}s yet`}>{hint}</Empty>
          )
        }
      />
      <p class="note">
        To keep everyone blind, this leaves out labels that wait for an audit, and scenes that still
        take answers. You are no longer given a scene to annotate once it has been listed here.
      </p>
    </div>
  );
}
