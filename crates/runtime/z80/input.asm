; Waiting for keys, and the line editor. The ROM's interrupt routine reads the keyboard.

IN_BEEPER       equ $03B5
IN_FLAGS        equ 1           ; from IY: bit 3 letters not keywords, bit 5 a new key
IN_MODE         equ 7
IN_FLAGS2       equ $30         ; bit 3 caps lock

; INPUT_OPTIONS: bit 0 only the first key is timed, 1 "More..." is, 2 ANYKEY is; 3 type in the lower
; screen, 4 echo the line, 5 bring back a half-typed line; 6 there is one, 7 the line timed out.

IN_LONGEST      equ 125
IN_DELETE       equ 12
IN_ENTER        equ 13

; Waits for a key; if A is not 0, no longer than flag 48 allows. Returns the key in A, or carry
; set on a time-out. Keeps BC, DE and HL.
read_key:
        push de
        res 5,(iy+IN_FLAGS)
        or a
        jr z,hook_key_wait
        ld d,(ix+TIMEOUT_LENGTH)
        xor a
        cp d
        jr z,hook_key_wait
        srl d                   ; 64 frames a unit
        rra
        srl d
        rra
        ld e,a
        push hl
        ld hl,0
        ld (FRAMES),hl
        pop hl
hook_timed_wait:
        ld a,(FRAMES)
        sub e
        ld a,(FRAMES+1)
        sbc a,d
        ccf
        jr c,hook_timed_wait_end
        bit 5,(iy+IN_FLAGS)
        jr z,hook_timed_wait
hook_key_wait:
        bit 5,(iy+IN_FLAGS)
        jr z,hook_key_wait
hook_key_wait_end:
hook_timed_wait_end:
        pop de
        ret c
        push bc
        push de
        push hl
        push ix
        ld hl,200               ; a click
        ld de,3
        call IN_BEEPER
        pop ix
        pop hl
        pop de
        pop bc
        ld a,(LAST_K)
        or a
        ret

wait_key:
        xor a
; The same, with a time-out if flag 49 has one of the bits in A.
wait_key_or_time:
        and (ix+INPUT_OPTIONS)
        call read_key
hook_any_key_call:              ; a watcher knows the wait by this return address
        ret

do_anykey:
hook_anykey:
        call open_lower_screen
        ld a,16
        call print_system
        ld a,%100
        call wait_key_or_time
        call SC_CLEAR_LOWER
        call flush_word         ; as in PAW, a last word with nothing after it comes too late
        call open_upper_screen
        jp restart_line_count

; Asks for a line, with system message A as the prompt. With carry set it may time out.
; Returns the line in line_buffer, ended by 13, and carry set if it timed out.
read_line:
        ld (prompt_number),a
        ld l,a
        sbc a,a
        ld (may_time_out),a
hook_prompt:
        call settle
        bit 3,(ix+INPUT_OPTIONS)
        call nz,open_lower_screen
        ld a,(prompt_number)
        call print_system
        call flush_word
        ld a,33
        call print_system
        call flush_word
        call restart_line_count
hook_editor:
        ld a,1
        ld (is_unwrapped),a
        set 3,(iy+IN_FLAGS2)
        set 3,(iy+IN_FLAGS)
        ld (iy+IN_MODE),0
        ld hl,line_buffer       ; where the next character goes
        ld b,0                  ; how many there are
        ld a,(ix+INPUT_OPTIONS)
        cpl
        and %1100000            ; a half-typed line is wanted, and there is one
        call z,print_line

.key:   ld a,34
        call print_system
        call step_back
        ld a,(may_time_out)
        call read_key
        jr c,line_timed_out
        bit 0,(ix+INPUT_OPTIONS)
        jr z,.typed
        ld c,a
        xor a                   ; the first key stops the clock
        ld (may_time_out),a
        ld a,c
.typed:
        cp IN_ENTER
        jr z,.enter
        cp IN_DELETE
        jr z,.delete
        cp ' '
        jr c,.key
        cp 128
        jr nc,.key
        ld (hl),a
        ld a,b
        cp IN_LONGEST
        jr nc,.key
        ld a,(hl)
        rst $10
        inc hl
        inc b
        jr .key
.delete:
        ld a,b
        or a
        jr z,.key
        dec hl
        dec b
        ld a,' '
        rst $10
        call step_back
        call step_back
        jr .key
.enter: ld a,b
        or a
        jr z,.key

hook_accept:
        ld a,' '                ; rubs out the cursor
        rst $10
        call leave_editor
        bit 3,(ix+INPUT_OPTIONS)
        call z,do_newline
        call wipe_lower_screen
        bit 4,(ix+INPUT_OPTIONS)
        jr z,.over
        ld a,33
        call print_system
        ld hl,line_buffer
        call print_line
        ld hl,SCR_CT            ; the player need not read this row
        inc (hl)
        call new_line
.over:  res 7,(ix+INPUT_OPTIONS)
        res 6,(ix+INPUT_OPTIONS)
        or a
hook_input_end:
        ret

line_timed_out:
        call leave_editor
        call wipe_lower_screen
        set 7,(ix+INPUT_OPTIONS)
        set 6,(ix+INPUT_OPTIONS)
        scf
        jr hook_input_end

; Ends the line at HL.
leave_editor:
        ld (hl),IN_ENTER
        xor a
        ld (is_unwrapped),a
        ret

; Prints the line from HL on, leaving HL at its end and adding its length to B.
print_line:
        ld a,(hl)
        cp IN_ENTER
        ret z
        rst $10
        inc hl
        inc b
        jr print_line

step_back:
        ld a,8
        jp print_char

; A screenful has gone by. This comes in the middle of a word, so it must leave no trace.
page_is_full:
        call scrolling_top
        sub 3                   ; the last row read stays in view
        ld (SCR_CT),a
        ld a,(FLAGS+MODE_OPTIONS)
        bit 6,a
        ret z
hook_more:
        push ix
        ld ix,FLAGS
        exx                     ; the registers of the RST $10 that is under way
        push bc
        push de
        exx
        ld hl,(CHARS)
        push hl
        ld hl,(ATTR_T)
        push hl
        ld a,(P_FLAG)
        push af
        ld hl,(is_unwrapped)    ; and drops_spaces
        push hl
        ld hl,pending_word
        ld b,(hl)
        ld (hl),0
        push bc
        ld a,1
        ld (is_unwrapped),a
        call open_lower_screen
        ld a,32
        call print_system
        ld a,%10
        call wait_key_or_time
hook_more_call:
        call wipe_lower_screen
        pop af
        ld (pending_word),a
        pop hl
        ld (is_unwrapped),hl
        pop af
        ld (P_FLAG),a
        pop hl
        ld (ATTR_T),hl
        pop hl
        ld (CHARS),hl
        exx
        pop de
        pop bc
        exx
        pop ix
        ret

prompt_number:  db 0
may_time_out:   db 0
line_pointer:   dw line_buffer
line_buffer:    db IN_ENTER
                ds IN_LONGEST+1
