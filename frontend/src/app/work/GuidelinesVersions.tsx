/** The history of the guidelines: the list, one version, and two compared. */
import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Comparison } from "../../guidelines/Comparison";
import { Prose } from "../../guidelines/Prose";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { NONE, when } from "../format";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { Select } from "../parts/controls";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import type { Column } from "../parts/Table";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { useQuery } from "../router";

interface Props {
  current: Schemas["Guidelines"];
}

type Version = Schemas["GuidelinesVersion"];

/** The version that the query string names, or else the latest. */
function useVersion(name: string, latest: number): [number, (value: string) => void] {
  const [value, set] = useQuery(name);
  const number = Number(value);
  return [Number.isInteger(number) && number >= 1 && number <= latest ? number : latest, set];
}

function Links({ toList = true }: { toList?: boolean }) {
  const { href } = useProject();
  return (
    <>
      {toList && (
        <a class="button" href={href("guidelines?versions")}>
          Versions
        </a>
      )}
      <a class="button" href={href("guidelines")}>
        Current text
      </a>
    </>
  );
}

function NotKept({ version, current }: Props & { version: number }) {
  return (
    <Empty title={`Version ${version} was not kept`}>
      It was replaced before Dramatis kept old texts. The first that can be read is version{" "}
      {current.first_kept}.
    </Empty>
  );
}

export function Versions({ current }: Props) {
  const { href, can } = useProject();
  const list = useList("guidelines/versions/");
  const by: Column<Version> = { title: "By", cell: (row) => <bdi>{row.by ?? NONE}</bdi> };
  const columns: Column<Version>[] = [
    {
      title: "Version",
      cell: ({ version, kept }) =>
        kept ? (
          <a href={href(`guidelines?version=${version}`)}>Version {version}</a>
        ) : (
          `Version ${version} (not kept)`
        ),
    },
    { title: "Saved", cell: ({ saved_at }) => when(saved_at) },
    ...(can("expert") ? [by] : []),
    { title: "What", cell: (row) => row.summary || (row.saved_at ? "Edited." : NONE) },
    {
      title: "Changes",
      kind: "actions",
      cell: ({ version }) =>
        version > current.first_kept && (
          <a href={href(`guidelines?old=${version - 1}&new=${version}`)}>
            Compare with version {version - 1}
          </a>
        ),
    },
  ];
  return (
    <Page
      title="Versions of the guidelines"
      lead="Each save makes a version, and each answer is recorded under the one that it followed."
      actions={<Links toList={false} />}
    >
      <div class="card section">
        <PagedTable list={list} label="Versions" columns={columns} empty={null} />
      </div>
    </Page>
  );
}

interface OldProps extends Props {
  hasDraft: boolean;
  startFrom: (text: string) => void;
}

export function OldVersion(props: OldProps) {
  const { current } = props;
  const [version] = useVersion("version", current.version);
  const latest = version === current.version;
  return (
    <Page
      title={`Guidelines, version ${version}`}
      lead={
        latest
          ? "This is the current version."
          : `Annotators now follow version ${current.version}.`
      }
      actions={<Links />}
    >
      {version < current.first_kept ? (
        <NotKept version={version} current={current} />
      ) : (
        <KeptVersion {...props} version={version} />
      )}
    </Page>
  );
}

function KeptVersion({ current, version, hasDraft, startFrom }: OldProps & { version: number }) {
  const { href, canChange } = useProject();
  const loaded = useGet(`guidelines/versions/${version}/`);
  const [asking, ask] = useState(false);
  return (
    <Await loaded={loaded}>
      {({ markdown, html }) => (
        <>
          {version < current.version && (
            <div class="actions">
              <a class="button" href={href(`guidelines?old=${version}&new=${current.version}`)}>
                Compare with the current text
              </a>
              {canChange("admin") && (
                <Button onClick={() => (hasDraft ? ask(true) : startFrom(markdown))}>
                  Start from this version
                </Button>
              )}
            </div>
          )}
          {html ? <Prose html={html} /> : <Empty title="This version was empty" />}
          {asking && (
            <Confirm
              title="Replace your unsaved text?"
              action="Replace"
              danger
              run={async () => startFrom(markdown)}
              onClose={() => ask(false)}
            >
              <p>Version {version} takes its place in the editor.</p>
            </Confirm>
          )}
        </>
      )}
    </Await>
  );
}

export function ComparedVersions({ current, onRead }: Props & { onRead: () => void }) {
  const [from, setFrom] = useVersion("old", current.version);
  const [to, setTo] = useVersion("new", current.version);
  const options = Array.from({ length: current.version }, (_, index): [string, string] => {
    const version = current.version - index;
    return [
      String(version),
      `Version ${version}${version < current.first_kept ? " (not kept)" : ""}`,
    ];
  });
  return (
    <Page title="Changes to the guidelines" actions={<Links />}>
      <div class="filters">
        <Select name="old" label="From" options={options} value={String(from)} onChange={setFrom} />
        <Select name="new" label="To" options={options} value={String(to)} onChange={setTo} />
      </div>
      {to < current.first_kept ? (
        <NotKept version={to} current={current} />
      ) : (
        <Changes {...{ current, from, to, onRead }} />
      )}
    </Page>
  );
}

interface ChangesProps extends Props {
  from: number;
  to: number;
  onRead: () => void;
}

function Changes({ current: { read }, from, to, onRead }: ChangesProps) {
  const { client, archived } = useProject();
  const loaded = useGet("guidelines/comparison/", { old: from, new: to });
  const catchesUp = loaded.data && from === read && to > from && !archived;
  useEffect(() => {
    if (catchesUp) client.post("guidelines/read/", { version: to }).then(onRead, () => {});
  }, [catchesUp]);
  return <Await loaded={loaded}>{(compared) => <Comparison compared={compared} />}</Await>;
}
