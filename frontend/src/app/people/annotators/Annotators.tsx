import { useState } from "preact/hooks";
import { Empty, Notice } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Await } from "../../parts/Await";
import { Input, Select } from "../../parts/controls";
import { Page } from "../../parts/Page";
import { type Column, RowButton, Table } from "../../parts/Table";
import { useProject } from "../../project";
import { useQuery } from "../../router";
import { useInbox } from "../../work/inbox";
import { CheckingAdvice } from "../CheckingAdvice";
import { AnnotatorDialog } from "./AnnotatorDialog";
import { MessagesDialog } from "./MessagesDialog";
import { type Annotator, Badges, hasAlert, MEASURES, MeasureOf, nameOf, Speed } from "./measures";

/** Each order's words, and what it sorts by, lowest first. */
const ORDERS: Record<string, [string, (person: Annotator) => number | null]> = {
  "": ["Alerts first", () => 0],
  checks: ["Lowest check accuracy", ({ checks }) => checks.value],
  peers: ["Lowest agreement with peers", ({ peers }) => peers.value],
  speed: ["Fastest", ({ seconds_per_mention }) => seconds_per_mention],
  scenes: ["Most scenes", ({ scenes }) => -scenes],
  shared: [
    "Shared browser or network",
    ({ same_browser, same_network }) => (same_browser.count ? 0 : same_network.count ? 1 : null),
  ],
};

export function Annotators() {
  const { client, slug, href, archived } = useProject();
  const loaded = useLoad(() => client.all("annotators/"));
  const [opened, open] = useState<number>();
  const person = loaded.data?.find(({ id }) => id === opened);
  const payment = (
    <a class="button" href={`/api/v1/projects/${slug}/annotators/payment/`} download>
      Download the payment sheet
    </a>
  );
  const invite = !archived && (
    <a class="button primary" href={href("members")}>
      Add members
    </a>
  );
  return (
    <Page
      title="Annotators"
      lead="How well each person works. Under each figure is the number of mentions that it rests on."
      actions={loaded.data?.length ? payment : null}
    >
      <Await loaded={loaded}>
        {(people) =>
          people.length ? (
            <People people={people} open={open} />
          ) : (
            <Empty title="Nobody annotates yet" actions={invite}>
              Each person's accuracy, agreement and speed appear here as they work.
            </Empty>
          )
        }
      </Await>
      {person && (
        <AnnotatorDialog person={person} onChange={loaded.reload} onClose={() => open(undefined)} />
      )}
    </Page>
  );
}

function People({ people, open }: { people: Annotator[]; open: (id: number) => void }) {
  const [order, setOrder] = useQuery("order");
  const [search, setSearch] = useState("");
  const [writingTo, writeTo] = useState<Annotator>();
  const { answered } = useInbox();
  const rank = (person: Annotator) => ORDERS[order]?.[1](person) ?? Number.MAX_VALUE;
  const rows = people
    .filter((one) =>
      `${one.username} ${nameOf(one)}`.toLowerCase().includes(search.trim().toLowerCase()),
    )
    .toSorted((a, b) => rank(a) - rank(b));
  const withAlerts = people.filter(hasAlert).length;
  const unscored = people.reduce((sum, one) => sum + one.unscored, 0);
  const columns: Column<Annotator>[] = [
    {
      title: "Annotator",
      cell: (person) => (
        <>
          <bdi class="name">{nameOf(person)}</bdi>
          <Badges person={person} />
        </>
      ),
    },
    {
      title: "Scenes",
      kind: "number",
      cell: ({ scenes, partial_scenes }) => (
        <>
          {number(scenes)}
          {partial_scenes > 0 && <span class="subline"> {number(partial_scenes)} partial</span>}
        </>
      ),
    },
    ...(["checks", "peers", "experts", "confirmed_wrong"] as const).map(
      (measure): Column<Annotator> => ({
        title: MEASURES[measure][0],
        kind: "number",
        cell: (person) => <MeasureOf person={person} measure={measure} />,
      }),
    ),
    { title: "Time a mention", kind: "number", cell: (person) => <Speed person={person} /> },
    {
      title: "Actions",
      kind: "actions",
      cell: (person) => (
        <>
          <RowButton verb="Review" of={nameOf(person)} onClick={() => open(person.id)} />
          <RowButton verb="Write" of={nameOf(person)} onClick={() => writeTo(person)} />
        </>
      ),
    },
  ];
  return (
    <>
      {withAlerts > 0 && (
        <Notice tone="warn">
          There is an alert about {count(withAlerts, "annotator")}. Their answers still count until
          you review and exclude them.
        </Notice>
      )}
      {people
        .filter(({ id }) => answered.includes(id))
        .map((person) => (
          <Notice
            key={person.id}
            actions={
              <RowButton
                verb="Read"
                of={`the answer of ${nameOf(person)}`}
                onClick={() => writeTo(person)}
              />
            }
          >
            <bdi>{nameOf(person)}</bdi> has answered a message.
          </Notice>
        ))}
      {writingTo && <MessagesDialog person={writingTo} onClose={() => writeTo(undefined)} />}
      {unscored > 0 && (
        <Notice>
          {count(unscored, "answer is", "answers are")} still being scored, and left out of these
          shares. Reload in a minute. The payment sheet has them all.
        </Notice>
      )}
      <CheckingAdvice />
      <div class="filters">
        <Input
          name="search"
          label="Find a name or id"
          type="search"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <Select
          name="order"
          label="Order"
          options={Object.fromEntries(Object.entries(ORDERS).map(([key, [words]]) => [key, words]))}
          value={order}
          onChange={setOrder}
        />
      </div>
      {rows.length ? (
        <div class="annotators">
          <Table label="Annotators" rows={rows} columns={columns} />
        </div>
      ) : (
        <Empty title="Nobody matches">Try a shorter part of the name or id.</Empty>
      )}
    </>
  );
}
