// What passes between Python, the scripts and a host. The Python side of Reply is in respond.py.

/** All that the scripts ask of the place where they run. hosts/streamlit/host.js is one. */
interface Host {
  /** The app's root URL. */
  address: string
  /** Tells this tab from a duplicate of it. */
  tabId: string
  /** Whether the page was opened by a reload. */
  reloaded: boolean
  /** The address's query. */
  query(): string
  /** Calls `respond` ("act") or `previews` in Python. An aborted call is "offline". */
  call<T>(name: "act" | "previews", json: string, signal: AbortSignal): Promise<Outcome<T>>
  /** Gives the file's token in Python's MemoryStore: `token`, or a new one if that is empty. */
  upload(file: Blob, token: string, signal: AbortSignal): Promise<Outcome<string>>
  /** Keeps these tokens alive, for a short while only if the page is closing. */
  claim(tokens: string[], leaving: boolean): void
  /** Makes the address show this view, with no new entry in the history. */
  showLink(url: string): void
  /** After Back or Forward within the app, with the address less its query. */
  onHistory(listener: (url: string) => void): void
  /** Makes the address show another page, with a new entry in the history. */
  showPage(url: string): void
  /** Gives what lies behind the app this colour scheme and background. */
  showTheme(theme: string, background: string): void
  load(area: StorageArea): string | null
  store(area: StorageArea, text: string): void
  loadPlotly(): Promise<Plotly>
}

/** "tab" lasts as long as the tab, and the others for good. */
type StorageArea = "tab" | "progress" | "theme"
type Trouble = "offline" | "failed" | "too_large" | "full" | "busy" | "file_changed"
type Outcome<T> = { reply: T; trouble?: undefined } | { reply?: undefined; trouble: Trouble }

/** An action's name and arguments. */
type Call = [string, ...unknown[]]
/** Which rows and labels a reply shows. Only Python reads it. */
type Seen = { keys: unknown }
/** `seen` is that of the reply that was on the screen. */
type QueuedAction = { page: string; call: Call; seen: Seen | null }

/** In place of a reply: Python needs this upload again, or a moment. */
interface Retry {
  retry: "retry"
  upload: string | null
}

interface TabMemory {
  state: string
  actions: QueuedAction[]
  /** Text that was typed and not sent, by field, with the text that Python had put there. */
  drafts: Record<string, { value: string; over: string }>
  /** Whether the address has opened without an error. */
  opened: boolean
}

interface Reply {
  html: string
  rows: Record<string, string>
  title: string
  language: string
  paths: Record<string, string>
  link: string | null
  figure: PickedFigure | null
  effects: Effect[]
  holds: string[]
  seen: Seen
  progress: string | null
  state: string
}

type Effect =
  | { effect: "announce"; text: string }
  | { effect: "copy" | "focus"; id: string }
  | { effect: "download"; name: string; text: string; type: string }
  | { effect: "image"; name: string; figure: PlotlyFigure; format: string }
  | { effect: "go"; page: string }
  | { effect: "refresh"; after: number }
  | { effect: "scroll"; selector: string }

interface PickedFigure {
  view: FigureView
  inputs: string
}

interface FigureView {
  id: string
  heading: string
  working: string
  overlay: Layer
  lit: string
  roles: Record<string, string>
}

interface Layer {
  data: object[]
  shapes: object[]
}

interface PlotlyFigure {
  data: object[]
  layout: { width: number; height: number }
}

interface Plotly {
  react(element: Element, data: object[], layout: object, config?: object): unknown
  downloadImage(figure: object, options: object): unknown
}
