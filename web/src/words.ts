// The page's own words, in English and Spanish. $1 and $2 stand for what is put in.

import { settings } from "./settings";

const WORDS = {
  tagline: [
    "Play ZX Spectrum adventures written with PAW, with undo, saves and a map. Nothing leaves your device.",
    "Juega a aventuras de ZX Spectrum escritas con PAW, con deshacer, partidas guardadas y mapa. Nada sale de tu dispositivo.",
  ],
  playDemo: ["Play the demo", "Jugar a la demo"],
  openGame: ["Open a game…", "Abrir un juego…"],
  dropHere: [
    "Or drop one here: a tape, a snapshot, a +3 disk, a zip of one, PAW source or a BASIC listing.",
    "O suéltalo aquí: una cinta, una instantánea, un disco de +3, un zip, código fuente de PAW o un listado de BASIC.",
  ],
  library: ["Your games", "Tus juegos"],
  continue: ["Continue", "Continuar"],
  remove: ["Remove $1 from the list", "Quitar $1 de la lista"],
  loading: ["Loading…", "Cargando…"],
  choosePart: ["Which one?", "¿Cuál?"],
  cancel: ["Cancel", "Cancelar"],
  close: ["Close", "Cerrar"],
  tooLarge: ["cannot read $1: it is over the limit of 64 MiB", "no se puede leer $1: supera el límite de 64 MiB"],
  notALink: ["“$1” is not a web address.", "«$1» no es una dirección web."],
  hostRefuses: [
    "$1 refuses to give the game to other sites, or cannot be reached. Download the file, then open it here.",
    "$1 se niega a dar el juego a otros sitios, o no responde. Descarga el archivo y ábrelo aquí.",
  ],
  hostAnswers: [
    "$1 refuses to give the game (HTTP $2). Check the link, or download the file and open it here.",
    "$1 se niega a dar el juego (HTTP $2). Revisa el enlace, o descarga el archivo y ábrelo aquí.",
  ],
  notKept: [
    "This browser’s storage is refused or full, so your game is not being saved.",
    "El almacenamiento del navegador está bloqueado o lleno, así que tu partida no se está guardando.",
  ],
  downloadGame: ["Download a save", "Descargar la partida"],

  back: ["Back to the library", "Volver a la biblioteca"],
  menu: ["Menu", "Menú"],
  view: ["View", "Vista"],
  story: ["Story", "Relato"],
  spectrum: ["Spectrum", "Spectrum"],
  status: ["Status", "Estado"],
  command: ["Command", "Orden"],
  send: ["Send", "Enviar"],
  suggestions: ["Suggestions", "Sugerencias"],
  anyKey: ["Tap, or press a key", "Toca, o pulsa una tecla"],
  picture: ["Picture", "Imagen"],
  undo: ["Undo", "Deshacer"],
  redo: ["Redo", "Rehacer"],
  hint: ["Hint", "Pista"],
  searching: ["Searching…", "Buscando…"],

  map: ["Map", "Mapa"],
  noMap: ["The rooms that you find will be drawn here.", "Aquí se dibujarán los lugares que encuentres."],
  walkTo: ["Walk to $1", "Ir a $1"],
  carried: ["You carry", "Llevas"],
  here: ["Here", "Aquí"],
  untaken: ["Ways not yet taken", "Salidas por explorar"],
  nothing: ["Nothing", "Nada"],

  saves: ["Saves", "Partidas"],
  saveName: ["Name of the save", "Nombre de la partida"],
  save: ["Save", "Guardar"],
  restore: ["Restore $1", "Recuperar $1"],
  download: ["Download $1", "Descargar $1"],
  openSave: ["Open a save…", "Abrir una partida…"],
  noSaves: ["Every turn is saved as you play.", "Cada turno se guarda mientras juegas."],
  turn: ["turn $1", "turno $1"],
  damaged: ["damaged", "dañada"],
  position: ["For the game’s own LOAD", "Para el LOAD del propio juego"],

  more: ["More", "Más"],
  theme: ["Theme", "Tema"],
  auto: ["Auto", "Auto"],
  light: ["Light", "Claro"],
  dark: ["Dark", "Oscuro"],
  size: ["Text size", "Tamaño del texto"],
  small: ["Small", "Pequeño"],
  medium: ["Medium", "Mediano"],
  large: ["Large", "Grande"],
  font: ["Font", "Letra"],
  reading: ["Reading", "De lectura"],
  game: ["The game’s", "La del juego"],
  timeLimits: ["Time limits", "Límites de tiempo"],
  sound: ["Sound", "Sonido"],
  on: ["On", "Sí"],
  off: ["Off", "No"],
  language: ["Language", "Idioma"],
  en: ["English", "English"],
  es: ["Español", "Español"],
  parts: ["Go on in another part", "Seguir en otra parte"],
  restart: ["Start again", "Empezar de nuevo"],
  transcript: ["Transcript", "Transcripción"],
  transcriptDoes: ["Download what you have played, as text", "Descarga lo jugado, como texto"],
  inspect: ["Inspect", "Inspeccionar"],
  inspectDoes: ["Read the game’s rooms, objects and rules", "Lee los lugares, objetos y reglas del juego"],
  spoilers: [
    "The report shows every room, object and rule, and so spoils every puzzle.",
    "El informe muestra cada lugar, objeto y regla, y destripa todos los acertijos.",
  ],
  showReport: ["Show the report", "Mostrar el informe"],
  record: ["Record", "Grabar"],
  recordDoes: ["Download this visit as a test file", "Descarga esta sesión como archivo de prueba"],
  publish: ["Publish", "Publicar"],
  publishDoes: [
    "Make one file that plays this game anywhere",
    "Crea un archivo que lleva este juego a cualquier parte",
  ],
  title: ["Title", "Título"],
  noSpoilers: ["No spoilers: leave out inspecting and hints", "Sin destripes: omitir la inspección y las pistas"],
  asPage: ["Download the page", "Descargar la página"],
  asZip: ["Zip for itch.io", "Zip para itch.io"],

  north: ["north", "norte"],
  south: ["south", "sur"],
  east: ["east", "este"],
  west: ["west", "oeste"],
  northeast: ["northeast", "noreste"],
  northwest: ["northwest", "noroeste"],
  southeast: ["southeast", "sureste"],
  southwest: ["southwest", "suroeste"],
  up: ["up", "arriba"],
  down: ["down", "abajo"],
  in: ["in", "dentro"],
  out: ["out", "fuera"],
} as const;

export type Word = keyof typeof WORDS;

export const language = (): "en" | "es" => (settings.language === "es" ? "es" : "en");

export const fillIn = (text: string, values: string[]): string =>
  text.replace(/\$(\d)/g, (_, number: string) => values[Number(number) - 1] ?? "");

export const say = (word: Word, ...values: string[]): string =>
  fillIn(WORDS[word][language() === "es" ? 1 : 0], values);
