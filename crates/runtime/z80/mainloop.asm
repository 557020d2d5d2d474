; The life of a game: start, describe, take turns, and restart after an error.

; The flags that the rules use, as offsets from IX.
DARK            equ 0
CARRIED_COUNT   equ 1
DESCRIBE_TIMER  equ 2           ; then one for flag 0, and one for real darkness
TURN_TIMERS     equ 5           ; four of them, then the same two
TURN_COUNT      equ 31
VERB            equ 33
NOUN1           equ 34
ADJECTIVE1      equ 35
ADVERB          equ 36
MOST_CARRIED    equ 37
LOCATION        equ 38
PROMPT_CHOICE   equ 42
PREPOSITION     equ 43
NOUN2           equ 44
ADJECTIVE2      equ 45
IT_NOUN         equ 46
IT_ADJECTIVE    equ 47
TIMEOUT_LENGTH  equ 48
INPUT_OPTIONS   equ 49
DOALL_PLACE     equ 50
REFERENCED      equ 51
STRENGTH        equ 52
LIST_OPTIONS    equ 53
REFERENCED_AT   equ 54          ; then its weight, container and wearable flags
MATCH_OPTIONS   equ 58

NONE            equ 255         ; no word, or no object

; The state bits live in the system variable P-RAMT, where authors' code expects them.
STATE           equ $7A         ; from IY
STATE_PENDING   equ 2           ; more phrases wait in the line
STATE_MATCHING  equ 3           ; entries must match the sentence
STATE_DONE      equ 4
STATE_FRESH     equ 6           ; still set from power-on: nothing has been described
STATE_RUNNING   equ 7

start:
        call reset_stack
        ld hl,(FRAMES)
        ld (SEED),hl
hook_start:
        ld a,(iy+STATE)
        and 1 << STATE_FRESH
        or 1 << STATE_RUNNING
        ld (iy+STATE),a
        ld hl,FLAGS
        xor a
        ld b,a
        call fill_bytes
        ld (ix+MOST_CARRIED),4
        ld (ix+STRENGTH),10
        dec a
        ld (ix+IT_NOUN),a
        ld (ix+IT_ADJECTIVE),a
        ld hl,UNSEEN
        ld b,32
        call fill_bytes
        ld hl,(DB_OBJECT_STARTS)
        ld de,OBJECTS
.object:
        ld a,(hl)
        ldi
        cp CARRIED
        jr nz,.counted
        inc (ix+CARRIED_COUNT)
.counted:
        inc a
        jr nz,.object
        call screen_start

; Jump here from anywhere: it abandons all tables.
do_desc:
describe:
        call reset_stack
hook_describe:
        ld hl,FLAGS+DESCRIBE_TIMER
        call count_down
        call count_down_in_dark
        jr z,.lit
        call describe_dark
        jr .described
.lit:
        call describe_lit
.described:
        ld a,1
        call run_unmatched_table

turn:
        ld a,2
        call run_unmatched_table
        ld hl,FLAGS+TURN_TIMERS
        ld b,4
.timer:
        call count_down
        djnz .timer
        call count_down_in_dark
        call has_phrase
        jr nz,.phrase
        call choose_prompt
        scf
        call read_line
        ld a,35
        jr c,complain
        call begin_line
.phrase:
        call parse_phrase
        ld a,6
        jr c,complain
hook_turn:
        ld hl,(FLAGS+TURN_COUNT)
        inc hl
        ld (FLAGS+TURN_COUNT),hl
        res STATE_DONE,(iy+STATE)
        set STATE_MATCHING,(iy+STATE)
        xor a
        call run_table
        bit STATE_DONE,(iy+STATE)
        jr nz,turn
        ld hl,FLAGS+LOCATION
        call follow_connection
        jr z,describe
        ld a,(ix+VERB)
        cp 14                   ; lower verbs are directions
        ld a,8
        sbc a,0
complain:
        call print_system
        call drop_input
        jr turn

; A = the system message to prompt with.
choose_prompt:
        ld a,(ix+PROMPT_CHOICE)
        or a
        jr z,.random
        ld hl,DB_SYSTEM_COUNT
        cp (hl)
        ret c
.random:
        call random
        ld b,1
.band:                          ; messages 2 to 5, in bands of 30
        inc b
        sub 30
        jr nc,.band
        ld a,b
        ret

; Counts down (HL) if flag 0 is set, and the next flag too if there is no light. NZ if there is none.
count_down_in_dark:
        ld a,(ix+DARK)
        or a
        ret z
        call count_down
        ld a,(OBJECTS)
        call is_present
        ret z
        call count_down
        or h
        ret

; Counts down (HL), stopping at 0, and steps HL on.
count_down:
        ld a,(hl)
        sub 1
        adc a,0
        ld (hl),a
        inc hl
        ret

; Moves the location in (HL) along its connection for the verb. NZ if it has none.
follow_connection:
        push hl
        ld a,(hl)
        call page_location
        ld hl,(DB_CONNECTIONS)
        call word_at_index
        pop de
.pair:
        ld a,(hl)
        inc hl
        cp $FF
        jr z,.none
        cp (ix+VERB)
        ld a,(hl)
        inc hl
        jr nz,.pair
        ld (de),a
        call page_zero
        xor a
        ret
.none:
        call page_zero
        or $FF
        ret

; HL = word number A of the table at HL. Keeps BC and DE.
word_at_index:
        call index_words
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; HL += 2 * A. Keeps A, BC and DE.
index_words:
        call index_bytes
; HL += A. Keeps A, BC and DE.
index_bytes:
        push de
        ld e,a
        ld d,0
        add hl,de
        pop de
        ret

; Stores A in the B bytes from HL.
fill_bytes:
        ld (hl),a
        inc hl
        djnz fill_bytes
        ret

; Empties the stack, leaving on it the address to which the ROM goes after an error. Keeps A.
reset_stack:
        pop de
        ld hl,(RAMTOP)
        dec hl                  ; past the end marker of BASIC's GO SUB stack
        ld sp,hl
        ld hl,rom_error
        push hl
        ld (ERR_SP),sp
        ld ix,FLAGS
        ld hl,0
        ld (process_depth),hl
        ld (doall_depth),hl
        ex de,hl
        jp (hl)

invalid_argument:
        ld a,REPORT_INVALID_ARGUMENT
        jr fail
limit_reached:
        ld a,REPORT_LIMIT_REACHED
        jr fail
rom_error:
        ld a,(ERR_NR)
        inc a
; Shows report A, waits for a key and restarts the game, or after "OK" the machine.
fail:
        dec a
        ld (ERR_NR),a
hook_error:
        call reset_stack
        inc a
        push af
        call page_zero
        pop af
        push af
        call print_report
        ld (iy+0),$FF           ; ERR_NR: no error
        call wait_key
        pop af
        or a
        jp nz,start
        rst 0
