// Each sound is a few notes, in hertz, so nothing has to be loaded.
const SOUNDS = {
  beat: { notes: [440], noteMs: 110, wave: "sine" },
  go: { notes: [880], noteMs: 200, wave: "sine" },
  eat: { notes: [587, 880], noteMs: 55, wave: "triangle" },
  crash: { notes: [196, 147, 98], noteMs: 90, wave: "triangle" },
  win: { notes: [523, 659, 784, 1047], noteMs: 100, wave: "triangle" },
  kill: { notes: [392, 587, 784], noteMs: 60, wave: "triangle" },
  miss: { notes: [1175, 880], noteMs: 40, wave: "sine" },
  feat: { notes: [784, 988, 1319], noteMs: 80, wave: "triangle" },
  chat: { notes: [988], noteMs: 60, wave: "sine" },
};

/** @typedef {keyof typeof SOUNDS} Sound */

const VOLUME = 0.14;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only once a key or a tap has asked for it. */
export function unlockSound() {
  audio ??= new AudioContext();
  // After a call or the lock screen, iOS says "interrupted".
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {Sound} sound
 * @param {number} [semitones] higher than usual
 */
export function playSound(sound, semitones = 0) {
  if (audio?.state !== "running") return;
  const { notes, noteMs, wave } = SOUNDS[sound];
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + (i * noteMs) / 1000;
    const end = start + (1.6 * noteMs) / 1000;
    const tone = new OscillatorNode(audio, {
      frequency,
      detune: 100 * semitones,
      type: /** @type {OscillatorType} */ (wave),
    });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
