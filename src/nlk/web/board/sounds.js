// The table's sounds. They are synthesised, so there is nothing to download.

import { preferences } from "../common/preferences.js";

/**
 * A card's sound is a puff of filtered noise: its pitch glides, in hertz, for so many seconds.
 * @type {Record<string, {from: number, to: number, seconds: number, gain: number}>}
 */
const RUSTLES = {
  draw: { from: 1800, to: 4200, seconds: 0.09, gain: 0.25 },
  keep: { from: 1500, to: 700, seconds: 0.06, gain: 0.5 },
  give: { from: 3200, to: 1100, seconds: 0.13, gain: 0.35 },
  play: { from: 2600, to: 900, seconds: 0.06, gain: 0.8 },
  take: { from: 700, to: 2400, seconds: 0.17, gain: 0.35 },
  setAside: { from: 3000, to: 500, seconds: 0.35, gain: 0.4 },
};
/** Each tune's notes, in hertz. */
const TUNES = {
  turn: [587, 880],
  trump: [392, 523, 659],
  otherOut: [784],
  out: [523, 659, 784, 1047],
  lost: [392, 370, 349, 262],
  end: [784, 659, 523],
};
const BEAT = 0.11;
const RING = 0.3;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

// iOS lets a page make sound only from a context that a tap has started, and stops it on a lock.
for (const gesture of ["click", "keydown", "preferences"]) {
  document.addEventListener(gesture, () => {
    if (preferences.sound) void (audio ??= new AudioContext()).resume();
  });
}

const speaker = () => (preferences.sound && audio?.state === "running" ? audio : null);

/**
 * Plays a source that starts loud and dies away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or the last filter after it.
 * @param {{start: number, seconds: number, gain: number}} envelope
 */
function sound(source, output, { start, seconds, gain }) {
  const volume = new GainNode(source.context, { gain: 0 });
  volume.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(volume).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {keyof typeof TUNES} name */
export function chime(name) {
  const context = speaker();
  if (!context) return;
  TUNES[name].forEach((frequency, beat) => {
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    sound(tone, tone, { start: context.currentTime + beat * BEAT, seconds: RING, gain: 0.2 });
  });
}

/**
 * @param {string} name
 * @param {number} delay In seconds.
 */
function rustle(name, delay = 0) {
  const context = speaker();
  if (!context) return;
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
  }
  const { from, to, seconds, gain } = RUSTLES[name];
  const start = context.currentTime + delay;
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, { type: "bandpass" });
  filter.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  sound(source, source.connect(filter), { start, seconds, gain });
}

/**
 * @param {Played} step
 * @param {Reader} reader
 */
export function soundOf({ kind, seat, set_aside, began_shedding, went_out }, reader) {
  rustle(kind);
  if (set_aside.length) rustle("setAside", 0.25);
  if (began_shedding) chime("trump");
  if (went_out) chime(seat === reader ? "out" : "otherOut");
}
