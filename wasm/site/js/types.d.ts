/** What the page asks of a worker. */
type Errand =
  | { kind: "call"; name: string; body: Blob }
  | { kind: "start"; request: string }
  | { kind: "slice" };
