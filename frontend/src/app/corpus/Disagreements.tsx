import { Notice } from "../../ui/States";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { useList } from "../parts/PagedTable";
import { useProject } from "../project";
import { FoundNames, SearchResults } from "./SearchResults";
import { TagFilter, useTag } from "./TagFilter";

const DISPUTED = { yes: "Disputed", no: "Settled" };

export function Disagreements() {
  const { href } = useProject();
  const disputed = useChoice("disputed", DISPUTED);
  const about = useText("about") ?? "one pair of entities";
  const filter = {
    word: useText("word"),
    confused: useText("confused"),
    disputed: disputed && disputed === "yes",
    tag: useTag(),
  };
  const list = useList("disagreements/", filter);
  return (
    <Page title="Disagreements" lead="Search the mentions on which the annotators' answers differ.">
      <search class="filters">
        <TextFilter name="word" label="Word" placeholder="we, or you*" />
        <ChoiceFilter name="disputed" label="State" options={DISPUTED} />
        <TagFilter />
      </search>
      {filter.confused && (
        <Notice actions={<a href={href("mentions/disagreements")}>Show all</a>}>
          Only those about <bdi>{about}</bdi>.
        </Notice>
      )}
      <SearchResults
        list={list}
        noun="disagreement"
        filtered={Object.values(filter).some((value) => value !== undefined)}
        hint="Answers are compared once a scene has all of them, and at least two."
        columns={[
          {
            title: "Answers",
            cell: ({ answers, groups }) => (
              <ul class="answers people">
                {answers.map((names, index) => (
                  <li key={index}>
                    <FoundNames names={names} groups={groups} />
                    {!names.length && <span class="muted">Not marked</span>}
                  </li>
                ))}
              </ul>
            ),
          },
        ]}
      />
    </Page>
  );
}
