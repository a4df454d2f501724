// Telling a player that it is their turn, even if they are looking elsewhere.

import { preferences } from "../common/preferences.js";

/** @type {AudioContext | undefined} */
let audio;

// iOS lets a page make sound only from a context that a tap has started, and stops it on a lock.
for (const gesture of ["click", "keydown", "preferences"]) {
  document.addEventListener(gesture, () => {
    if (preferences.sound) void (audio ??= new AudioContext()).resume();
  });
}

/** @param {number[]} pitches */
function chime(pitches) {
  if (!preferences.sound || audio?.state !== "running") return;
  for (const [beat, frequency] of pitches.entries()) {
    const start = audio.currentTime + beat * 0.11;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

export function cueTurn() {
  chime([587, 880]);
  if (preferences.vibration) navigator.vibrate?.(80);
}

export function cueEnd() {
  chime([784, 659, 523]);
}
