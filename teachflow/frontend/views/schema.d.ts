// Made from teachflow/views/model/schema.py, which explains it. Do not edit.

export type Path = Array<number | string>;

export type Role = "key" | "added" | "changed" | "gathered" | "spread" | "removed" | "read";

export type Tab = "flow" | "dag" | "tasks" | "results";

export type Link = [Path, string, Path];

export interface Shape {
  kind: "list" | "map" | "record" | "string" | "number" | "keyword" | "file" | "other";
  text?: string;
  file?: number;
  parts?: Array<Shape>;
  names?: Array<string>;
  more?: number;
}

export interface Usage {
  name: string;
  used: string;
  asked: string;
  share: number | null;
}

export interface TaskSummary {
  id: number;
  name: string;
  label: string;
  status: string;
  hash: string;
  times?: [number, number, number];
  usage?: Array<Usage>;
}

export interface Published {
  path: string;
  mode: string;
  writer: string;
  replaced: boolean;
}

export interface Entity {
  key: string;
  lane: string;
  place: number;
  parents: Array<string>;
  at: [number, number];
  until?: [number, number];
  shape?: Shape;
  links?: Array<Link>;
  task?: TaskSummary;
  published?: Published;
  drops?: Record<string, string>;
  more_parents?: boolean;
  failed?: boolean;
  odd?: boolean;
}

export interface FormPart {
  path: Path;
  name: string;
}

export interface Form {
  kind: "list" | "map" | "record" | "single";
  parts: Array<FormPart>;
}

export interface Lane {
  id: string;
  kind: "channel" | "tasks" | "files";
  step: number;
  count: number;
  name: string;
  value?: boolean;
  unordered?: boolean;
  unfinished?: boolean;
  statuses?: Record<string, number>;
  wide?: boolean;
  form?: Form;
}

export interface Difference {
  marks: Record<string, Array<[Path, Role]>>;
  names: Record<string, Array<string>>;
  summary: Array<[Role, string]>;
}

export interface Step {
  id: number;
  kind: string;
  name: string;
  code: string;
  groups: Array<string>;
  inputs: Array<string>;
  labels: Array<string>;
  outputs: Array<string>;
  tasks?: string;
  files?: string;
  by?: Path;
  drops?: Array<[string, number]>;
  drops_at_once?: boolean;
  implicit?: boolean;
  stale?: boolean;
  failed?: boolean;
  difference?: Difference;
}

export interface Explanation {
  paragraphs: Array<string>;
  example: string;
}

export interface FixActions {
  canTry: boolean;
  canApply: boolean;
}

export interface FixOutcome {
  worked: boolean;
  headline: string;
  findings: Array<string>;
  printed: string;
}

export interface TextEdit {
  from: number;
  to: number;
  insert: string;
}

export interface CellEdits {
  cell: string;
  text: string;
  edits: Array<TextEdit>;
}

export interface NoteCard {
  code: string;
  title: string;
  place: string;
  excerpt: string;
  text: string;
  fix: string;
  actions?: FixActions;
  explanation: Explanation | null;
  keys: Array<string>;
  steps: Array<number>;
}

export interface Preview {
  path?: string;
  remark: string;
  text?: string;
  image?: string;
}

export interface Log {
  name: string;
  text: string;
  start: number;
}

export interface FileList {
  label: string;
  files: Array<[Shape, string]>;
  more: number;
  missing?: "optional" | "required";
}

export interface TaskDetails {
  problem: string;
  facts: Array<[string, string]>;
  written: string;
  script: string;
  inputs: Array<[string, Shape]>;
  staged: FileList;
  expected: Array<FileList>;
  others: FileList;
  logs: Array<Log>;
}

export interface Finding {
  text: string;
  key?: string;
}

export interface Verdict {
  outcome: "fails" | "input changed" | "differs" | "unsteady" | "same";
  headline: string;
  findings: Array<Finding>;
  more: number;
  lanes: Record<string, "order" | "content">;
  moved: Record<string, number>;
}

export interface Payload {
  version: number;
  view: string;
  seed: number;
  tabs: Array<Tab>;
  steps: Array<Step>;
  graph: Array<number>;
  flow: Array<number>;
  opening: number | null;
  cause: string | null;
  lanes: Array<Lane>;
  entities: Array<Entity>;
  complete: boolean;
  notes: Array<NoteCard>;
  failure: string | null;
  span: number;
  at_once: number;
  leftovers: Array<string>;
  details: Record<string, TaskDetails>;
  previews: Record<string, Preview>;
  exports: Record<string, string>;
  reorder: number | null;
}

export interface Progress {
  version: number;
  view: string;
  processes: Array<[string, Record<string, number>]>;
}

export interface Family {
  entities: Array<Entity>;
  parts: Record<string, Array<Path>>;
  shapes: Record<string, Array<[Path, Shape]>>;
  counts: Record<string, number>;
}

export interface Matches {
  entities: Array<Entity>;
  keys: Array<string>;
  counts: Record<string, number>;
}

export interface Replay {
  verdict: Verdict;
  payload: Payload | null;
}
