; The parser: turns the next phrase of the line, or of a quotation in it, into the sentence flags.

WORD_LETTERS    equ 5
FIRST_COMMON_NOUN equ 50        ; lower nouns are names, which "it" never means
FIRST_PLAIN_NOUN equ 20         ; lower nouns can stand for verbs
END_OF_LINE     equ 13
QUOTE           equ 34

; Bits of C while a phrase is read.
HAS_VERB        equ 0
HAS_ADVERB      equ 1
IN_SPEECH       equ 2
WANTS_ADJECTIVE equ 3           ; Spanish: a noun has just been taken
HAS_ADJECTIVE   equ 3           ; English: one waits for its noun

next_phrase:    dw 0
next_speech:    dw 0            ; 0 if there is no quotation
typed_word:     ds WORD_LETTERS ; inverted and padded, as in the vocabulary

do_newtext:
drop_input:
        res STATE_PENDING,(iy+STATE)
        ret

begin_line:
        ld hl,line_buffer
        ld (next_phrase),hl
        ld (ix+VERB),NONE
        ld (ix+ADVERB),NONE
        ret

; Parses the next phrase of the line. Carry if it makes no sense.
parse_phrase:
        ld hl,0
        ld (next_speech),hl
        ld c,l
        call drop_input
        ld hl,(next_phrase)
        call read_phrase
        ret c
        ld (next_phrase),hl
        jr z,finish_sentence
        set STATE_PENDING,(iy+STATE)
        jr finish_sentence

do_parse:
        ld hl,(next_speech)
        ld a,h
        or l
        ret z
        ld c,1 << IN_SPEECH
        call read_phrase
        ld (next_speech),hl
        call finish_sentence
        ret c
        set STATE_DONE,(iy+STATE)
        jp leave_entry

; Completes the sentence from what the phrase held (C). Carry if that was neither verb nor noun.
finish_sentence:
        bit HAS_VERB,c
        jr nz,.verb
        ld a,(ix+NOUN1)
        cp NONE
        scf
        ret z
        cp FIRST_PLAIN_NOUN
        ret nc
        ld (ix+VERB),a
        or a
        ret
.verb:
        bit HAS_ADVERB,c
        jr nz,.remember
        ld (ix+ADVERB),NONE
.remember:
        ld hl,(FLAGS+NOUN1)
        call remember_noun
        ret nc
        ld hl,(FLAGS+NOUN2)
        call remember_noun
        or a
        ret

; Makes noun L and adjective H the meaning of "it". Carry if the noun will not do.
remember_noun:
        ld a,l
        inc a
        cp FIRST_COMMON_NOUN + 1
        ret c
        ld (FLAGS+IT_NOUN),hl
        ret

; Reads the words from HL to the end of their phrase, and leaves HL after it.
; Carry if its quotes are wrong; otherwise Z if it was the last.
read_phrase:
        call begin_phrase
        cp QUOTE
        jr nz,.next
        bit IN_SPEECH,c
        scf
        ret z
.next:
        call skip_spaces
        call is_letter
        jr c,.word
        cp END_OF_LINE
        ret z
        inc hl
        cp QUOTE
        jr nz,.ended
        bit IN_SPEECH,c
        jr z,.quotation
        dec hl                  ; a further PARSE finds an empty phrase
        ret
.quotation:
        ld a,(next_speech+1)
        or a
        scf
        ret nz
        ld (next_speech),hl
.skip:
        ld a,(hl)
        inc hl
        cp QUOTE
        jr z,.next
        cp END_OF_LINE
        jr nz,.skip
        scf
        ret
.word:
        call read_word
        push hl
        call look_up_word
        pop hl
        jr nz,.next
        cp 5                    ; a conjunction
        jr z,.conjunction
        push hl
        call take_word
        pop hl
        jr .next
.conjunction:
        call skip_spaces
        xor END_OF_LINE
        ret
.ended:
        or $FF
        ret

; Z if no phrase waits in the line. Punctuation at its end makes none, but does empty the sentence.
has_phrase:
        bit STATE_PENDING,(iy+STATE)
        ret z
        ld hl,(next_phrase)
        call begin_phrase
        cp END_OF_LINE
        ret

; Empties the sentence, and moves HL on to a letter, a quote or the end of the line, which is in A.
begin_phrase:
        ld de,NONE * 256 + NONE
        ld (FLAGS+NOUN1),de
        ld (FLAGS+NOUN2),de
        ld (ix+PREPOSITION),e
.skip:
        ld a,(hl)
        cp END_OF_LINE
        ret z
        cp QUOTE
        ret z
        call is_letter
        ret c
        inc hl
        jr .skip

; A = the first character from HL that is not a space, HL = its address.
skip_spaces:
        ld a,(hl)
        cp ' '
        ret nz
        inc hl
        jr skip_spaces

; Carry if A can be part of a word.
is_letter:
        if SPANISH
        cp '#'                  ; # $ % & and @ are the accented vowels
        ccf
        ret nc
        cp '&' + 1
        ret c
        cp $5C                  ; N with a tilde
        scf
        ret z
        cp '@'
        scf
        ret z
        endif
        cp '0'
        ccf
        ret nc
        cp '9' + 1
        ret c
        cp 'A'
        ccf
        ret nc
        cp 'Z' + 1
        ret

; Copies the word at HL to typed_word, and leaves HL after it.
read_word:
        ld de,typed_word
        ld b,WORD_LETTERS
.letter:
        ld a,(hl)
        inc hl
        call is_letter
        jr c,.store
        dec hl
        ld a,' '
.store:
        cpl
        ld (de),a
        inc de
        djnz .letter
.rest:
        ld a,(hl)
        call is_letter
        ret nc
        inc hl
        jr .rest

; Z if typed_word is in the vocabulary, with B = its number and A = its type. Keeps C.
look_up_word:
        ld hl,(DB_VOCABULARY)
.entry:
        ld a,(hl)
        cp 1
        ret c
        push hl
        ld de,typed_word
        ld b,WORD_LETTERS
.letter:
        ld a,(de)
        cp (hl)
        jr nz,.differs
        inc de
        inc hl
        djnz .letter
        pop de
        ld b,(hl)
        inc hl
        ld a,(hl)
        ret
.differs:
        pop hl
        ld de,WORD_LETTERS + 2
        add hl,de
        jr .entry

; Puts word B, of type A, in its place in the sentence. HL is just past the word as typed.
take_word:
        or a
        jr z,take_verb
        dec a
        jr z,take_adverb
        dec a
        jr z,take_noun
        dec a
        jr z,take_adjective
        dec a
        jr z,take_preposition
        cp 2
        ret nz
take_pronoun:
        if SPANISH
        res WANTS_ADJECTIVE,c
        endif
        ld de,(FLAGS+IT_NOUN)
        ld a,e
        inc a
        ret z
        call free_noun
        ret nz
        inc hl
        ld (hl),d
        ld b,e
        if SPANISH
        dec hl
        ld (hl),b
        ret
        else
        jr take_noun
        endif

take_preposition:
        ld a,(ix+PREPOSITION)
        inc a
        ret nz
        ld (ix+PREPOSITION),b
        ret

take_adverb:
        bit HAS_ADVERB,c
        ret nz
        set HAS_ADVERB,c
        ld (ix+ADVERB),b
        ret

take_verb:
        bit HAS_VERB,c
        ret nz
        set HAS_VERB,c
        ld (ix+VERB),b
        if SPANISH
        dec hl                  ; -LO, -LA, -LOS and -LAS are pronouns
        ld a,(hl)
        cp 'S'
        jr nz,.vowel
        dec hl
        ld a,(hl)
.vowel:
        cp 'O'
        jr z,.consonant
        cp 'A'
        ret nz
.consonant:
        dec hl
        ld a,(hl)
        cp 'L'
        jr z,take_pronoun
        endif
        ret

take_adjective:
        if SPANISH
        bit WANTS_ADJECTIVE,c
        ret z
        res WANTS_ADJECTIVE,c
        call free_noun
        jr nz,.after_noun
        ld hl,FLAGS+NOUN1
.after_noun:
        else
        call free_noun
        ret nz
        bit HAS_ADJECTIVE,c
        ret nz
        set HAS_ADJECTIVE,c
        endif
        inc hl
        ld (hl),b
        ret

take_noun:
        if SPANISH
        res WANTS_ADJECTIVE,c
        call free_noun
        ret nz
        set WANTS_ADJECTIVE,c
        else
        res HAS_ADJECTIVE,c
        call free_noun
        ret nz
        ld a,b
        cp (ix+NOUN1)
        jr nz,.store
        ld a,(ix+ADJECTIVE1)    ; the same noun again is the same thing, unless adjectives tell them apart
        cp (ix+ADJECTIVE2)
        ret z
        inc a
        ret z
        ld a,(ix+ADJECTIVE2)
        inc a
        ret z
.store:
        endif
        ld (hl),b
        ret

; HL = the flag of the first noun that is still empty, which its adjective's follows. NZ if neither is.
free_noun:
        ld hl,FLAGS+NOUN1
        ld a,(hl)
        inc a
        ret z
        ld hl,FLAGS+NOUN2
        ld a,(hl)
        inc a
        ret
