// The parts of the server's JSON that the page reads, and the shapes that its modules share.

type Values = Record<string, string | number | string[] | null | undefined>;

interface Route {
  view: string;
  subject: string;
  values: URLSearchParams;
}

/** One opening of a view. Once the user has gone on, the signal is aborted and nothing is drawn. */
interface Visit {
  route: Route;
  signal: AbortSignal;
  draw(template: unknown): void;
}

interface View {
  title: string;
  /** The view that is marked in the navigation, if not itself. */
  section?: string;
  /** What the keys do, where that differs from a list. */
  keys?: Record<string, string>;
  /** Drawn at once, above the content. */
  controls?(route: Route): unknown;
  open(visit: Visit): Promise<void>;
}

interface Gap {
  file: string;
  reason: "pending" | "unreadable" | "oversized";
  line: number;
  detail: string | null;
}

interface Coverage {
  complete: boolean;
  files: number;
  unparsed: number;
  gap_count: number;
  gaps: Gap[];
  undated?: number;
  looked_in?: string[];
  not_archived?: { files: number; cause: string };
  team?: { publisher_count: number; publishers: { owner: string; until: string | null }[] };
}

interface Session {
  key: string;
  session: string;
  agent: string;
  kind: string;
  project: string | null;
  repository: string | null;
  title: string | null;
  started: string | null;
  ended: string | null;
  model: string | null;
  messages: number;
  on_disk: boolean;
  owner?: string;
}

interface ListedSession extends Session {
  resume: string | null;
  live: string | null;
}

interface Fragment {
  start: string;
  text: string;
  marks: { start: number; end: number }[];
  cut_before: boolean;
  cut_after: boolean;
}

interface Excerpt {
  session: Session;
  time: string | null;
  role: string;
  tool: string | null;
  status: string | null;
  fragments: Fragment[];
  copies: string[];
  caveats: string[];
}

interface Hit {
  excerpt: Excerpt;
  parts: { relation: string; excerpt: Excerpt }[];
  copy_count: number;
}

interface Hits {
  items: Hit[];
  total: number;
  total_exact: boolean;
  timed_out: boolean;
  missing_words: string[];
  corrections?: Record<string, string>;
  weak?: boolean;
  hidden: { injected?: number };
}

interface Step {
  index: number;
  ref: string;
  html: string;
  cut: boolean;
}

interface StepPage {
  version: string;
  page: number;
  pages: number;
  target: number | null;
  file_alone: boolean;
  items: Step[];
}

interface Outline {
  own: boolean;
  session: ListedSession;
  parent: Session | null;
  children: Session[];
  prompts: { index: number; ref: string; text: string; abandoned: boolean }[];
  prompt_count: number;
}

interface Project {
  name: string;
  repository: string;
  sessions: number;
  last: string | null;
  agents: string[];
}

interface RecapDay {
  date: string | null;
  requests: { ref: string; agent: string; text: string; outcome: { text: string } | null; files_edited: number }[];
  commits: { ref: string; hash: string | null; subject: string }[];
  pull_requests: { ref: string; action: string; name: string; title: string | null }[];
}

interface Usage {
  input: number;
  output: number;
  cache_read: number;
  cache_write: number;
  cost: number | null;
  cost_partial: boolean;
  estimated_cost: number | null;
  estimated_cost_partial: boolean;
}

interface UsageReport {
  total: Usage;
  sessions: number;
  partial_sessions: number;
  unpriced_models: string[];
  prices_as_of: string;
  groups: (Usage & { key: string; detail: string; time: string | null })[];
  timed_out: boolean;
}

interface AuditFinding {
  rule: string;
  severity: string;
  ref: string;
  session: string;
  agent: string;
  evidence: string;
  attempt: boolean;
  related: { ref: string } | null;
}

interface Status {
  sessions: number;
  store: string;
  watching: boolean;
  team?: boolean;
  agents: { agent: string; sessions: number; gone: number; first: string | null; last: string | null }[];
  bytes: { transcripts: number; archive: number; index: number };
}

/** The result of each query, by its name. */
interface Results {
  search: Hits;
  trail: Hits;
  steps: StepPage;
  outline: Outline;
  grep: { matches: { ref: string; offset: number }[]; next: string | null };
  sessions: { sessions: ListedSession[]; total: number };
  projects: { projects: Project[]; without_project: number };
  recap: { projects: { name: string | null; days: RecapDay[] }[] };
  handoff: { handoff: string };
  daily: UsageReport;
  usage: UsageReport;
  audit: {
    findings: AuditFinding[];
    counts: { fail: number; warn: number };
    sessions: number;
    notes: string[];
    timed_out: boolean;
  };
  status: Status;
  doctor: { findings: { severity: string; message: string; ref: string | null }[] };
}
