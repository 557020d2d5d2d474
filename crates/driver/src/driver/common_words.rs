//! Words that players type and that games' texts seldom spell out.
//!
//! Order matters twice. Of words with the same five letters, the first is the spelling; and of a
//! game's synonyms, the first is the one that a person would type.

use pawprint_database::Language;

const ENGLISH: &str = "\
    north south east west ne nw se sw up down in out inventory all \
    get take drop examine look read search wear remove open close lock unlock put give say talk \
    ask tell speak climb enter leave exit go push pull move turn press throw eat drink light \
    extinguish fill empty pour tie untie cut break dig attack kill hit fight wait sleep listen \
    smell touch feel taste jump swim sit stand lie buy sell pay use make insert place show follow \
    knock rub clean wash repair mend fix burn blow shout call wake ride drive shoot play help \
    score save load quit ramsave ramload redescribe describe l again exits ascend descend \
    with on off into from to at under behind through over inside except about around across \
    between beneath below above using carefully quickly slowly quietly loudly softly gently \
    activate admire answer arouse attach awake board borrow bounce brief bring brush build catch \
    challenge change chase cheat check clamber clear commands confront connect construct consult \
    count cover crawl create credits cross dampen dance destroy disassemble dismount display \
    douse eavesdrop everything excavate explain explore fasten fetch flick frisk gamble gather \
    goodbye graphics grasp greet hello ignite imbibe information inquire inspect install \
    instructions investigate journey kneel launch lever locate lower moisten mount normal offer \
    operate order overhear paddle pause peruse pictures polish practise prepare prise punch \
    purchase question raise reach recall recite release repeat replace request research restart \
    restore rotate scrape scratch scream scribble sever shake shelter shine shove slash slide \
    slumber smash sneeze sniff snooze sprinkle squeeze stamp start status steal strangle strike \
    stroke study summon swallow sweep swing switch swivel terse thank travel tread turns twist \
    unbolt uncoil uncover unfold unlight unravel unscrew unseal unwrap verbose verbs vocabulary \
    weave wedge whistle words write \
    author bedroom broken crucifix luggage message opened parcel random register suicide";

const SPANISH: &str = "\
    norte sur este oeste noreste noroeste sureste suroeste subir bajar entrar salir arriba abajo \
    inventario todo coger dejar examinar mirar leer buscar registrar poner quitar abrir cerrar \
    meter sacar dar decir hablar preguntar empujar tirar mover girar pulsar lanzar comer beber \
    encender apagar llenar vaciar atar desatar cortar romper cavar atacar matar golpear luchar \
    esperar dormir escuchar oler tocar saltar nadar sentarse levantar montar comprar vender pagar \
    usar hacer mostrar seguir llamar frotar limpiar arreglar quemar soplar gritar disparar jugar \
    ayuda puntos puntuacion grabar cargar guardar fin abandonar ramsave ramload describir salidas \
    con en a de dentro fuera debajo encima detras sobre excepto \
    acercar adios agarrar arrojar bailar cantar chillar comandos conocer correr derramar \
    derecha descansar despertar enseñar escalar escribir gracias imitar informacion insertar \
    introducir izquierda llevar llorar nombre ofrecer opinar pausa pisar quedarse repetir \
    retirarse rociar soltar tomar trepar turnos verter \
    cierra cierro empujo enciende enciendo muestra muestro siento suelta suelto vierte vierto \
    blando entonces graficos linterna pequeño siempre";

pub(super) fn common_words(language: Language) -> impl Iterator<Item = &'static str> {
    if language == Language::Spanish { SPANISH } else { ENGLISH }.split_whitespace()
}
