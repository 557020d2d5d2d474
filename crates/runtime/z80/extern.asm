; EXTERN: the author's machine code, or lines of BASIC.

ROM_NEXT_STATEMENT equ $1B76    ; goes to the line in NEWPPC if NSPPC asks for it
FIRST_EXTERN_LINE equ 100
GOSUB_END_MARKER equ $3E00

; Calls EXTVEC with A = n, HL at flag n and DE at object n's place.
do_extern:
        ld a,e
        ld hl,FLAGS
        call index_bytes
        ld d,h
        ld e,l
        inc d
        call EXTVEC
        ld ix,FLAGS
        ret

; Runs line 100 + A, until a STOP or the end of the program. Any other report restarts the game.
run_basic:
        ld hl,FIRST_EXTERN_LINE
        call index_bytes
        ld (NEWPPC),hl
        ld (iy+NSPPC-ERR_NR),0
        ld hl,ROM_FLAGS
        ld a,(hl)
        push af
        set 7,(hl)              ; running, not checking syntax
        res 4,(hl)              ; or a 128K would hand each statement to its other ROM
        ld hl,(ERR_SP)
        push hl
        ld (.stack),sp          ; a STOP may come inside a GO SUB
        ld hl,GOSUB_END_MARKER
        push hl
        ld hl,.stopped
        push hl
        ld (ERR_SP),sp
        jp ROM_NEXT_STATEMENT
.stopped:
        ld sp,(.stack)
        pop hl
        ld (ERR_SP),hl
        pop af
        and 1 << 4
        ld hl,ROM_FLAGS
        or (hl)
        ld (hl),a
        ld a,(ERR_NR)
        inc a
        jr z,.resume
        cp REPORT_STOP
        jp nz,fail
.resume:
        ld (iy+0),$FF           ; ERR_NR: no error
        call flush_word
        jp open_upper_screen    ; CLS and INPUT take the channels back
.stack: dw 0
