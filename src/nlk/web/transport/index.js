// The transport that every page uses. transport.d.ts says what it offers.

import { serverTransport } from "./server.js";

/** @type {Transport} */
export const transport = serverTransport;
