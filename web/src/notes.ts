// The session's notes in Spanish. One that is not here, such as a file's fault, stays as the command line gives it.

import { fillIn, language } from "./words";

const SPANISH: Record<string, string> = {
  "/help lists pawprint's commands.": "/help muestra las órdenes de pawprint.",
  "Back one turn.": "Un turno atrás.",
  "Back $1 turns.": "$1 turnos atrás.",
  "Forward one turn.": "Un turno adelante.",
  "Forward $1 turns.": "$1 turnos adelante.",
  "Nothing to undo.": "No hay nada que deshacer.",
  "Nothing to redo.": "No hay nada que rehacer.",
  'Saved as "$1".': "Guardada como «$1».",
  "Restored.": "Partida recuperada.",
  "This game has no saves yet.": "Este juego aún no tiene partidas guardadas.",
  "this game has no saves yet": "este juego aún no tiene partidas guardadas",
  'this game has no save called "$1"; it has: $2': "no hay ninguna partida llamada «$1»; hay: $2",
  "The position is kept for the game's LOAD.": "La posición queda guardada para el LOAD del juego.",
  "The game has loaded what was saved by $1.": "El juego ha cargado lo que guardó $1.",
  "The game's LOAD finds only a position saved by $1, which $2 (y/n)":
    "El LOAD solo encuentra una posición de $1, que no parece parte de este juego. ¿Cargarla de todos modos? (s/n)",
  "The game's LOAD finds nothing. $1":
    "El LOAD no encuentra nada. Abre una partida en el menú; cualquier orden desiste.",
  "The game has changed since this was saved. $1":
    "El juego ha cambiado desde que se guardó. Las banderas y los objetos pasan a la nueva versión.",
  "The game has changed since this was saved, $1":
    "El juego ha cambiado y la posición ya no encaja, así que esta es la versión antigua. /restart abre la nueva.",
  "The game has ended. You can $1": "El juego ha terminado. Puedes usar /undo, /restore, /restart o /quit.",
  "The game hangs$1. You can $2": "El juego se ha colgado. Puedes usar /undo, /restore, /restart o /quit.",
  "The game failed: $1.": "El juego ha fallado: $1.",
  "The game has set no time limit.": "El juego no ha puesto límite de tiempo.",
  "The game does not know the word $1.": "El juego no conoce la palabra $1.",
  "There is no command to repeat.": "No hay ninguna orden que repetir.",
  "There is no word to correct.": "No hay ninguna palabra que corregir.",
  "OOPS takes the word that you meant.": "OOPS va seguido de la palabra que querías decir.",
  "Verbs: $1": "Verbos: $1",
  "Try: $1": "Prueba: $1",
  "Hint 1 of 3: the next step is here.": "Pista 1 de 3: el próximo paso está aquí.",
  'Hint 1 of 3: go back to "$1".': "Pista 1 de 3: vuelve a «$1».",
  "Hint 1 of 3: go back to a place that $1": "Pista 1 de 3: vuelve a un lugar que no has visto bien.",
  "Hint 2 of 3: think about this: $1": "Pista 2 de 3: piensa en esto: $1",
  "Hint 2 of 3: think about the ways out.": "Pista 2 de 3: piensa en las salidas.",
  "Hint 2 of 3: think about what time alone may bring.": "Pista 2 de 3: piensa en lo que puede traer el tiempo.",
  "Hint 2 of 3: think about the game's question.": "Pista 2 de 3: piensa en la pregunta del juego.",
  "Hint 2 of 3: think about what you are carrying.": "Pista 2 de 3: piensa en lo que llevas.",
  "Hint 2 of 3: think about what you may not $1": "Pista 2 de 3: piensa en lo que quizá no hayas notado aún.",
  "Hint 2 of 3: think of something to do $1": "Pista 2 de 3: piensa en una acción que no necesite objeto.",
  "That is not fair play, $1": "Eso no es jugar limpio, pero no se halló otra forma de ganar.",
  "No way to win was found, $1": "No se halló cómo ganar, así que esto solo sirve para avanzar.",
  "A short search found no win, $1": "Una búsqueda breve no halló cómo ganar, ni lugares nuevos, ni más puntos.",
  "You have won already.": "Ya has ganado.",
  "The game is over. /winnable $1": "El juego ha terminado. /winnable dice cuánto retroceder.",
  "The game can no longer be won. $1": "Ya no se puede ganar. /winnable dice cuánto retroceder.",
  "Yes: the game can still be won.": "Sí: aún se puede ganar.",
  "Yes: you have won already.": "Sí: ya has ganado.",
  "No: the game can no longer be won.": "No: ya no se puede ganar.",
  "I don't know: no win was found, $1":
    "No lo sé: no se halló cómo ganar, pero quizá se pueda. Repite para buscar más.",
  "I don't know: none of $1": "No lo sé: ningún final de este juego parece una victoria.",
  "/undo $1 goes back to the last turn known $2": "/undo $1 vuelve al último turno desde el que se sabe ganar.",
  "No earlier turn is known to be winnable. /undo $1 goes $2":
    "No se sabe ganar desde ningún turno anterior. /undo $1 vuelve al último en que quizá se pueda.",
  "No earlier turn is known to be winnable. You $1":
    "No se sabe ganar desde ningún turno anterior. Puedes usar /restore o /restart.",
  "Actions: $1": "Acciones: $1",
  "No command would change anything here.": "Ninguna orden cambiaría nada aquí.",
  "The search is cancelled.": "Búsqueda cancelada.",
  "The game has moved on since you asked, $1": "El juego ha avanzado desde que preguntaste; pregunta de nuevo.",
  "/hint takes a grade: $1": "/hint lleva un grado: 1, 2 o 3",
  "the game $1; ask again when it wants a command": "el juego no está pidiendo una orden; pregunta cuando lo haga",
  "no PAW game is running": "no hay ningún juego de PAW en marcha",
  "This game has no hints.": "Este juego no tiene pistas.",
  "The page records all the time.": "La página graba siempre.",
  "Went: $1.": "Camino: $1.",
  "Stopped on the way to $1.": "Te detienes de camino a $1.",
  "You are there.": "Ya estás ahí.",
  "you know no way to $1 from here": "no conoces ningún camino a $1 desde aquí",
  'no room on the map is called "$1"; /map shows them': "ningún lugar del mapa se llama «$1»",
  'This is part $1, "$2".': "Esta es la parte $1, «$2».",
  "Parts: $1": "Partes: $1",
  "this file has only one part": "este archivo solo tiene una parte",
  "The map is in $1.": "El mapa está en $1.",
  "The picture is in $1.": "La imagen está en $1.",
  "there is no $1; did you mean $2?": "no existe $1; ¿querías decir $2?",
  "there is no $1; /help lists the commands": "no existe $1; /help muestra las órdenes",
  "$1 is not a number of turns": "$1 no es un número de turnos",
  "$1 takes nothing after it": "$1 no lleva nada detrás",
  "there is no part $1; there are: $2": "no existe la parte $1; hay: $2",
  "there is no map yet": "aún no hay mapa",
  "the game has drawn no picture yet": "el juego aún no ha dibujado nada",
  "the game $1, so there is nothing to save": "el juego ya no responde, así que no hay nada que guardar",
  "the game $1, so you cannot walk now": "el juego no está pidiendo una orden, así que ahora no puedes caminar",
  "the deck is empty; $1": "no hay ninguna cinta; abre una partida en el menú",
  "The tape is at its start, ready for the game's LOAD.": "La cinta está rebobinada, lista para el LOAD del juego.",
  "$1: the name must end in .svg or .trizbort, $2": "$1: el nombre debe terminar en .svg o .trizbort",
  "$1 is written automatically, $2": "$1 se escribe automáticamente, así que no duraría; elige otro nombre",
  "that name is too long for a save; use a shorter one": "ese nombre es demasiado largo; usa uno más corto",
  "cannot restore $1: it is a position of another game; $2":
    "no se puede recuperar $1: es una partida de otro juego; para jugarla, abre el archivo como juego",
  "cannot restore $1: there is no saved position on this tape":
    "no se puede recuperar $1: en esta cinta no hay ninguna posición guardada",
  "cannot write the transcript to $1": "La página transcribe siempre; descarga la transcripción desde el menú.",
  "This program has no status.": "Este programa no tiene estado.",
  "$1, Score $2, Turns $3": "$1, Puntos $2, Turnos $3",
  "Score $1": "Puntos $1",
  "Turns $1": "Turnos $1",
  Darkness: "Oscuridad",
  Somewhere: "En algún lugar",

  "Take back a turn, or N": "Deshace un turno, o N",
  "Play again what was taken back": "Rehace lo deshecho",
  "Keep the game as it stands": "Guarda la partida",
  "Go back to a save": "Recupera una partida",
  "List this game's saves": "Muestra las partidas guardadas",
  "Write a transcript from here on": "Escribe una transcripción desde aquí",
  "Show the rooms seen so far, $1": "Muestra los lugares vistos, o los escribe como .svg o .trizbort",
  "Walk to a room on the map, $1": "Camina hasta un lugar del mapa, por su nombre o número",
  "Show the status bar": "Muestra la barra de estado",
  "Write the latest picture as a .png": "Escribe la última imagen como .png",
  "Say where to go, then $1": "Dice adónde ir, luego en qué pensar, luego qué escribir",
  "Say whether the game can still be won": "Dice si aún se puede ganar",
  "List the commands that would $1": "Muestra las órdenes que cambiarían algo aquí",
  "List the game's verbs$1": "Muestra los verbos del juego",
  "Let the game's time limit run out": "Deja que se agote el tiempo",
  "Put a tape in the deck, or rewind it": "Pone una cinta, o la rebobina",
  "List the parts of $1": "Muestra las partes de la cinta o el zip, o sigue en una",
  "Write what is played from here on as a test": "Escribe lo jugado desde aquí como prueba",
  "Start again": "Empieza de nuevo",
  "Show this list": "Muestra esta lista",
  Leave: "Sale del juego",
};

const PATTERNS = Object.entries(SPANISH).map(([english, spanish]) => {
  const pattern = english.replace(/\$\d|[.?()]/g, (it) => (it.startsWith("$") ? "(.*?)" : `\\${it}`));
  return { pattern: new RegExp(`^${pattern}$`), spanish };
});

export function translate(note: string): string {
  for (const { pattern, spanish } of language() === "es" ? PATTERNS : []) {
    const found = pattern.exec(note);
    if (found) return fillIn(spanish, found.slice(1));
  }
  return note;
}
