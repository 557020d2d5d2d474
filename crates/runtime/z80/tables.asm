; Process tables: matching entries, running condacts, PROCESS and DOALL.
;
; A condact's routine finds on the stack its return address, the address of the next condact and
; that of the next entry. It returns to go on, or jumps, with the stack as it found it, to
; `leave_entry` or `leave_table`.

ROM_BREAK_KEY   equ $1F54       ; no carry if BREAK is down
DEEPEST_PROCESS equ 9

process_depth:  db 0
process_number: db 0
current_opcode: db 0
doall_depth:    db 0            ; 1 + the depth of the table that loops, or 0
doall_object:   db 0            ; the next one to try
doall_condact:  dw 0
doall_entry:    dw 0

run_unmatched_table:
        res STATE_MATCHING,(iy+STATE)
        res 7,(ix+MATCH_OPTIONS)
; Runs process A for the main loop.
run_table:
hook_table:
        ld e,a
        call ROM_BREAK_KEY
        ld a,REPORT_BREAK
        jp nc,fail
; Runs process E.
run_process:
        ld a,e
        ld (process_number),a
        ld hl,(DB_PROCESSES)
        call word_at_index
; HL = an entry.
try_entry:
        ld a,(hl)
        or a
        jr z,hook_table_end
        inc hl
        bit STATE_MATCHING,(iy+STATE)
        jr nz,.verb
        bit 7,(ix+MATCH_OPTIONS)
        jr z,hook_entry
.verb:
        cp (ix+VERB)
        jr z,.noun
        inc a                   ; `_` (255) and `*` (1) match anything
        and %11111101
        jr nz,.skip
.noun:
        ld a,(hl)
        cp (ix+NOUN1)
        jr z,hook_entry
        inc a
        jr z,hook_entry
        cp 2
        jr z,hook_entry
.skip:
        inc hl
        inc hl
        inc hl
        jr try_entry
hook_entry:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
; BC = a condact, HL = the next entry.
next_condact:
        ld a,(bc)
hook_condact:
        cp $FF
        jr z,try_entry
        ld (current_opcode),a
        push hl
        ld e,a
        ld d,0
        ld hl,condact_shapes
        add hl,de
        ld a,(hl)
        ld hl,condact_routines
        add hl,de
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld h,b
        ld l,c
        inc hl
        rra
        jr nc,.marked
        set STATE_DONE,(iy+STATE)
.marked:
        ld c,a
        ld b,0
        push hl
        add hl,bc
        ex (sp),hl
        ld bc,.ran
        push bc
        push de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret
.ran:
        pop bc
        pop hl
        jr next_condact

; The ends of conditions.
pass_if_nz:
        ret nz
        jr leave_entry
pass_if_c:
        ret c
        jr leave_entry
pass_if_z:
        ret z
leave_entry:
        pop hl
        pop hl
        pop hl
        jr try_entry

do_notdone:
        res STATE_DONE,(iy+STATE)
        jr leave_table
do_ok:
        ld a,15
        call print_system
do_done:
leave_table:
        pop hl
        pop hl
        pop hl
hook_table_end:
        ld a,(process_depth)
        inc a
        ld hl,doall_depth
        cp (hl)
        ret nz

; Runs the rest of the table for DOALL's next object, or returns from the table.
doall_next:
        ld hl,doall_object
        ld c,(hl)
        inc (hl)
        ld a,(DB_OBJECT_COUNT)
        cp c
        jr z,.finished
        ld a,c
        call position_of
        cp (ix+DOALL_PLACE)
        jr nz,doall_next
        ld a,c
        call words_of
        inc e
        jr z,doall_next
        dec e
        ld (FLAGS+NOUN1),de
        ld hl,(FLAGS+NOUN2)     ; ALL EXCEPT ...
        call words_match
        jr z,doall_next
        ld e,c
        call refer_to
        set STATE_DONE,(iy+STATE)
        ld bc,(doall_condact)
        ld hl,(doall_entry)
        jp next_condact
.finished:
        ld hl,doall_depth
        ld (hl),0
        ret

do_doall:
        ld a,(doall_depth)
        or a
        jp nz,limit_reached
        ld (doall_object),a
        ld a,e
        call resolve_here
        ld (ix+DOALL_PLACE),a
        res STATE_DONE,(iy+STATE)
        ld a,(process_depth)
        inc a
        ld (doall_depth),a
        pop hl
        pop hl
        ld (doall_condact),hl
        pop hl
        ld (doall_entry),hl
        jr doall_next

do_process:
        ld hl,(process_depth)   ; and process_number
        ld a,l
        cp DEEPEST_PROCESS
        jp nc,limit_reached
        push hl
        inc a
        ld (process_depth),a
        call run_process
        pop hl
        ld (process_depth),hl
        ret

; By opcode.
condact_routines:
        dw do_at, do_notat, do_atgt, do_atlt, do_present, do_absent
        dw do_worn, do_notworn, do_carried, do_notcarr, do_chance, do_zero
        dw do_notzero, do_eq, do_gt, do_lt, do_adject1, do_adverb
        dw do_inven, do_desc, do_quit, do_end, do_done, do_ok
        dw do_anykey, do_save, do_load, do_turns, do_score, do_cls
        dw do_dropall, do_autog, do_autod, do_autow, do_autor, do_pause
        dw do_timeout, do_goto, do_message, do_remove, do_get, do_drop
        dw do_wear, do_destroy, do_create, do_swap, do_place, do_set
        dw do_clear, do_plus, do_minus, do_let, do_newline, do_print
        dw do_sysmess, do_isat, do_copyof, do_copyoo, do_copyfo, do_copyff
        dw do_listobj, do_extern, do_ramsave, do_ramload, do_beep, do_paper
        dw do_ink, do_border, do_prep, do_noun2, do_adject2, do_add
        dw do_sub, do_parse, do_listat, do_process, do_same, do_mes
        dw do_charset, do_noteq, do_notsame, do_mode, do_line, do_time
        dw do_picture, do_doall, do_prompt, do_graphic, do_isnotat, do_weigh
        dw do_putin, do_takeout, do_newtext, do_ability, do_weight, do_random
        dw do_input, do_saveat, do_backat, do_printat, do_whato, do_reset
        dw do_puto, do_notdone, do_autop, do_autot, do_move, do_protect

; By opcode: twice the number of arguments, plus 1 for an action, which sets the done mark.
; PROCESS never sets it; PARSE, MOVE and RAMLOAD set it themselves, if they succeed.
TEST0           equ 0
TEST1           equ 2
TEST2           equ 4
ACT0            equ 1
ACT1            equ 3
ACT2            equ 5
condact_shapes:
        db TEST1, TEST1, TEST1, TEST1, TEST1, TEST1  ; AT...
        db TEST1, TEST1, TEST1, TEST1, TEST1, TEST1  ; WORN...
        db TEST1, TEST2, TEST2, TEST2, TEST1, TEST1  ; NOTZERO...
        db ACT0, ACT0, ACT0, ACT0, ACT0, ACT0        ; INVEN...
        db ACT0, ACT0, ACT0, ACT0, ACT0, ACT0        ; ANYKEY...
        db ACT0, ACT0, ACT0, ACT0, ACT0, ACT1        ; DROPALL...
        db TEST0, ACT1, ACT1, ACT1, ACT1, ACT1       ; TIMEOUT...
        db ACT1, ACT1, ACT1, ACT2, ACT2, ACT1        ; WEAR...
        db ACT1, ACT2, ACT2, ACT2, ACT0, ACT1        ; CLEAR...
        db ACT1, TEST2, ACT2, ACT2, ACT2, ACT2       ; SYSMESS...
        db ACT0, ACT1, ACT0, TEST1, ACT2, ACT1       ; LISTOBJ...
        db ACT1, ACT1, TEST1, TEST1, TEST1, ACT2     ; INK...
        db ACT2, TEST0, ACT1, TEST1, TEST2, ACT1     ; SUB...
        db ACT1, TEST2, TEST2, ACT2, ACT1, ACT2      ; CHARSET...
        db ACT1, ACT1, ACT1, ACT1, TEST2, ACT2       ; PICTURE...
        db ACT2, ACT2, ACT0, ACT2, ACT1, ACT1        ; PUTIN...
        db ACT1, ACT0, ACT0, ACT2, ACT0, ACT1        ; INPUT...
        db ACT1, ACT0, ACT1, ACT1, TEST1, ACT0       ; PUTO...
