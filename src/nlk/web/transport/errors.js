// The two ways in which a request fails. Any other exception is a bug in the client.

/** The request arrived, and the answer was no. Each of the `reasons` has a text `refused.CODE`. */
export class RefusedError extends Error {
  name = "RefusedError";

  /** @param {Reason & Partial<Problem>} refusal As the server wrote it, over HTTP or on a socket. */
  constructor({ code, details, message, reasons }) {
    super(message ?? code);
    this.code = code;
    /** From the place to the cause: a line, a move, and the rule that it breaks. */
    this.reasons = reasons?.length ? reasons : [{ code, details }];
  }
}

/** No answer came, or none from our server: the network is down, or a proxy spoke in its place. */
export class TransportError extends Error {
  name = "TransportError";
}
