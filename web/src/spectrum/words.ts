// The Spectrum view's own words.

const en = {
  screen: "The Spectrum's screen",
  keyboard: "Spectrum keyboard",
  showKeyboard: "Keyboard",
  ownKeys: "Game keys",
  ownKeysHelp: "Left Shift is CAPS, right Shift is SYMBOL. The arrows are a joystick; the key above Tab fires.",
  fullScreen: "Full screen",
  space: "Space bar",
  delete: "Delete",
};

export type Words = typeof en;

const es: Words = {
  screen: "La pantalla del Spectrum",
  keyboard: "Teclado del Spectrum",
  showKeyboard: "Teclado",
  ownKeys: "Teclas de juego",
  ownKeysHelp: "Mayús izquierda es CAPS; la derecha, SYMBOL. Las flechas son un joystick; la tecla sobre Tab dispara.",
  fullScreen: "Maximizar",
  space: "Barra espaciadora",
  delete: "Borrar",
};

export const WORDS = { en, es };
