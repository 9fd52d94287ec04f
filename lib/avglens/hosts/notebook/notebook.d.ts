// What passes between widget.py, view.js and notebook_host.js.

/** The part of anywidget's model that the view uses. */
interface WidgetModel {
  get(name: "height"): number
  get(name: "starting"): string
  send(message: object, callbacks: undefined, buffers: ArrayBuffer[]): void
  on(event: "msg:custom", listener: WidgetListener): void
  off(event: "msg:custom", listener: WidgetListener): void
}

type WidgetListener = (message: { id: string; trouble?: Trouble }, buffers: DataView<ArrayBuffer>[]) => void

/** Sends a request to the kernel, and waits however long it takes. */
type Ask = (
  name: "page" | "plotly" | "act" | "previews" | "upload",
  body?: string | Blob,
  fields?: object,
) => Promise<Outcome<any>>

interface NotebookPage {
  /** The code of each, by the name under which it is imported. */
  scripts: Record<string, string>
  styles: string
  /** In base64, by family. */
  fonts: Record<string, string>
  waiting: string
  uploadLimit: number
}

/** What outlasts a load of the frame. */
interface NotebookView {
  ask: Ask
  page: NotebookPage
  output: HTMLElement
  stored: Partial<Record<StorageArea, string>>
  /** In place of an address bar. */
  url: string
  /** Whether the app has started on `url`, so that the next load is a reload. */
  isOpen: boolean
}
