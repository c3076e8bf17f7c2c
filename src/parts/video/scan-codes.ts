const EXTENDED = 0xe0;
const BREAK = 0xf0;

/** Scan-code set 2, by `KeyboardEvent.code`. A code of four digits is sent as two bytes. */
const TABLE = `
  Escape:76 F1:05 F2:06 F3:04 F4:0c F5:03 F6:0b F7:83 F8:0a F9:01 F10:09 F11:78 F12:07 ScrollLock:7e
  Backquote:0e Digit1:16 Digit2:1e Digit3:26 Digit4:25 Digit5:2e Digit6:36 Digit7:3d Digit8:3e Digit9:46
  Digit0:45 Minus:4e Equal:55 Backspace:66
  Tab:0d KeyQ:15 KeyW:1d KeyE:24 KeyR:2d KeyT:2c KeyY:35 KeyU:3c KeyI:43 KeyO:44 KeyP:4d
  BracketLeft:54 BracketRight:5b Backslash:5d
  CapsLock:58 KeyA:1c KeyS:1b KeyD:23 KeyF:2b KeyG:34 KeyH:33 KeyJ:3b KeyK:42 KeyL:4b
  Semicolon:4c Quote:52 Enter:5a
  ShiftLeft:12 IntlBackslash:61 KeyZ:1a KeyX:22 KeyC:21 KeyV:2a KeyB:32 KeyN:31 KeyM:3a
  Comma:41 Period:49 Slash:4a ShiftRight:59
  ControlLeft:14 MetaLeft:e01f AltLeft:11 Space:29 AltRight:e011 MetaRight:e027 ContextMenu:e02f ControlRight:e014
  Insert:e070 Home:e06c PageUp:e07d Delete:e071 End:e069 PageDown:e07a
  ArrowUp:e075 ArrowLeft:e06b ArrowDown:e072 ArrowRight:e074
  NumLock:77 NumpadDivide:e04a NumpadMultiply:7c NumpadSubtract:7b NumpadAdd:79 NumpadEnter:e05a NumpadDecimal:71
  Numpad0:70 Numpad1:69 Numpad2:72 Numpad3:7a Numpad4:6b Numpad5:73 Numpad6:74 Numpad7:6c Numpad8:75 Numpad9:7d`;

/** The bytes that a key sends when it is pressed and when it is let go. */
export interface ScanCodes {
  readonly press: readonly number[];
  readonly release: readonly number[];
}

function ordinaryKey(entry: string): [string, ScanCodes] {
  const [code, hex] = entry.split(':');
  const prefix = hex.length > 2 ? [EXTENDED] : [];
  const byte = parseInt(hex.slice(-2), 16);
  return [code, { press: [...prefix, byte], release: [...prefix, BREAK, byte] }];
}

export const SCAN_CODES: ReadonlyMap<string, ScanCodes> = new Map([
  ...TABLE.trim().split(/\s+/).map(ordinaryKey),
  ['PrintScreen', { press: [0xe0, 0x12, 0xe0, 0x7c], release: [0xe0, 0xf0, 0x7c, 0xe0, 0xf0, 0x12] }],
  ['Pause', { press: [0xe1, 0x14, 0x77, 0xe1, 0xf0, 0x14, 0xf0, 0x77], release: [] }],
]);
