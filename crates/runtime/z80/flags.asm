; Conditions, and the actions on flags.

; HL = the address of flag E, A = its value.
flag_e:
        ld a,e
; HL = the address of flag A, A = its value. Keeps BC and DE.
flag_a:
        ld hl,FLAGS
        call index_bytes
        ld a,(hl)
        ret

; Turns the arguments "source flag, target flag" into "target flag, value".
value_of_source:
        call flag_e
; Turns A and the flag in D into the same.
value_for_target:
        ld e,d
        ld d,a
        ret

do_at:
        ld a,LOCATION
        jr flag_a_is_e
do_adject1:
        ld a,ADJECTIVE1
        jr flag_a_is_e
do_adverb:
        ld a,ADVERB
        jr flag_a_is_e
do_prep:
        ld a,PREPOSITION
        jr flag_a_is_e
do_noun2:
        ld a,NOUN2
        jr flag_a_is_e
do_adject2:
        ld a,ADJECTIVE2
flag_a_is_e:
        call flag_a
        cp e
        jp pass_if_z

do_same:
        call value_of_source
        jr do_eq
do_zero:
        ld d,0
do_eq:
        call flag_e
        cp d
        jp pass_if_z

do_notsame:
        call value_of_source
        jr do_noteq
do_notat:
        ld d,e
        ld e,LOCATION
        jr do_noteq
do_notzero:
        ld d,0
do_noteq:
        call flag_e
        cp d
        jp pass_if_nz

do_atgt:
        ld d,e
        ld e,LOCATION
do_gt:
        call flag_e
        ld a,d
        cp (hl)
        jp pass_if_c

do_atlt:
        ld d,e
        ld e,LOCATION
do_lt:
        call flag_e
        cp d
        jp pass_if_c

do_chance:
        call random
        ld h,a
        ld a,e
hook_chance:
        cp h
        ccf
        jp pass_if_c

do_timeout:
        bit 7,(ix+INPUT_OPTIONS)
        jp pass_if_nz

do_move:
        call flag_e
        call follow_connection
        jp nz,leave_entry
mark_done:
        set STATE_DONE,(iy+STATE)
        ret

do_add:
        call value_of_source
do_plus:
        call flag_e
        call add_d_up_to_255
        jr store_in_flag
do_random:
        call random
        jr store_in_flag
do_weight:
        call weigh_load
        jr store_in_flag
do_weigh:
        ld a,e
        call weigh
        jr store_in_flag_d
do_copyof:
        call position_of_e
        jr store_in_flag_d
do_copyff:
        call flag_e
store_in_flag_d:
        call value_for_target
        jr do_let
do_clear:
        xor a
        jr store_in_flag
do_set:
        ld d,255
do_let:
        ld a,d
; Flag E = A. The player can only be put in a location that exists.
store_in_flag:
        ld d,a
        ld a,e
        cp LOCATION
        jr nz,.store
        ld a,(DB_LOCATION_COUNT)
        dec a
        cp d
        jp c,invalid_argument
.store:
        call flag_e
        ld (hl),d
        ret

do_sub:
        call value_of_source
do_minus:
        call flag_e
        sub d
        ld (hl),a
        ret nc
        ld (hl),0
        ret

add_d_up_to_255:
        add a,d
        ret nc
        sbc a,a
        ret

do_goto:
        ld (ix+LOCATION),e
        ret

do_ability:
        ld (ix+MOST_CARRIED),e
        ld (ix+STRENGTH),d
        ret

do_prompt:
        ld (ix+PROMPT_CHOICE),e
        ret

do_time:
        ld (ix+TIMEOUT_LENGTH),e
        ld a,(ix+INPUT_OPTIONS)
        and %11111000
        or d
        ld (ix+INPUT_OPTIONS),a
        ret

do_input:
        ld a,e
        add a,a
        add a,a
        add a,a
        ld e,a
        ld a,(ix+INPUT_OPTIONS)
        and %11000111
        or e
        ld (ix+INPUT_OPTIONS),a
        ret

do_graphic:
        ld a,e
        rrca
        rrca
        rrca
        ld (ix+29),a            ; the picture options
        ret
