; The output routine of channels K and S: control codes, the dictionary, word wrap and scrolling.
; BASIC's PRINT comes here too. The ROM draws the characters and keeps the print position, which
; counts backwards: line 24 is the top row, column 33 the left edge, and column 1 a full row.

PR_FETCH        equ $0B03       ; B = line, C = column, HL = screen address
PR_DRAW         equ $0AD9       ; draws the character in A there
PR_ROM_OUTPUT   equ $09F4
PR_OBEY         equ $0A8D       ; obeys the code in PR_CODE, whose last parameter is in A
PR_FIND_ENTRY   equ $0C41       ; moves DE past A + 1 strings
PR_SCROLL       equ $0E00       ; moves the bottom B lines up
PR_AFTER_SCROLL equ $0CD5       ; mends the lower screen's colours; BC = the free row
PR_SET_POSITION equ $0DD9
PR_RESET_COLOURS equ $0D4D

PR_CODE         equ $5C0E       ; TVDATA
PR_TV_FLAG      equ 2           ; from IY; bit 0 is set in the lower screen

PR_FIRST_TOKEN  equ 165
PR_WIDTH        equ 32
PR_REPORT_OFF_SCREEN equ 5

; Prints A. Keeps every register of the main set.
print_char:
        push af
        rst $10
        pop af
        ret

channel_output:
        ld hl,parameters_due
        inc (hl)
        dec (hl)
        jr nz,take_parameter
hook_char:
        cp PR_FIRST_TOKEN
        jr nc,expand_token
        cp ' '
        jr c,control_code
        ld hl,is_unwrapped
        bit 0,(hl)
        jp nz,put_char
        cp ' '
        jr z,put_space

; Adds A to the word that waits to be wrapped.
        ld hl,drops_spaces
        ld (hl),0
        ld hl,pending_word
        inc (hl)
        ld e,(hl)
        ld d,0
        add hl,de
        ld (hl),a
        bit 5,e                 ; as wide as the screen
        ret z
        jp flush_word

put_space:
        call flush_word
        ld a,(drops_spaces)
        or a
        ret nz
        call put_blank
        jp note_margin

take_parameter:
        dec (hl)
        jr z,hook_parameter
        ld (PR_CODE+1),a
        ret
hook_parameter:
        jp PR_OBEY

expand_token:
        ld hl,(DB_DICTIONARY)
        ld c,(hl)
        inc c
        jp z,PR_ROM_OUTPUT      ; no dictionary, so it is a BASIC keyword
        ex de,hl
        sub PR_FIRST_TOKEN
        call PR_FIND_ENTRY
.next:  ld a,(de)
        push de
        and $7F
        call channel_output
        pop de
        ld a,(de)
        inc de
        rla
        jr nc,.next
        ret

control_code:
        call flush_word
        cp 6
        jr c,select_font
        jp z,PR_ROM_OUTPUT
        cp 7
        jr z,end_row
        cp 13
        jr z,end_row
        cp 9
        jr z,.right
        jp c,PR_ROM_OUTPUT
        cp 16
        jr c,.unknown
        cp 24
        jr nc,.unknown
        ld (PR_CODE),a
        cp 22
        ld a,1
        jr c,.expect
        inc a                   ; AT and TAB
.expect:
        ld (parameters_due),a
        ret
.right: call make_room
        ld a,9
        jp PR_ROM_OUTPUT
.unknown:
        ld a,'?'
        jr put_char

; Fills the row with the paper colour, and moves to the next.
end_row:
        call PR_FETCH
        dec c
        jr z,.full
        call put_blank
        jr end_row
.full:  xor a
        ld (drops_spaces),a
        jp next_row

; NEWLINE: a new row, in the permanent colours and font.
do_newline:
        call new_line
reset_style:
        call PR_RESET_COLOURS
        ld a,(permanent_font)

; Changes to font A. Sets carry if it exists, and keeps A.
select_font:
        ld hl,$3C00
        or a
        jr z,.found
        ld b,a
        ld hl,DB_FONT_COUNT
        dec a
        cp (hl)
        ret nc
        ld hl,(DB_FONTS)
        ld de,$10000-1024       ; fonts count from 1, and codes 0-31 have no shapes
        add hl,de
        ld de,768
        ld a,b
.skip:  add hl,de
        djnz .skip
.found: ld (CHARS),hl
        scf
        ret

new_line:
        ld a,7
        jp print_char

put_blank:
        ld a,' '
put_char:
        push af
        call make_room
        call PR_FETCH
        pop af
        jp PR_DRAW

; Prints the waiting word, on a new row if it does not fit. Keeps A.
flush_word:
        push af
        ld a,(pending_word)
        or a
        jr z,.done
        call PR_FETCH
        cp c
        push af
        call nc,end_row
        ld hl,pending_word
        ld b,(hl)
        ld (hl),0
.next:  inc hl
        push bc
        push hl
        ld a,(hl)
        call put_char
        pop hl
        pop bc
        djnz .next
        pop af
        call c,note_margin      ; PAW overlooks a word that is moved down and fills that row
.done:  pop af
        ret

; Spaces that follow a full row would only indent the next.
note_margin:
        call PR_FETCH
        dec c
        ret nz
        ld a,1
        ld (drops_spaces),a
        ret

; Moves on from a full row.
make_room:
        call PR_FETCH
        dec c
        ret nz
next_row:
        ld c,PR_WIDTH+1
        dec b
        ld hl,DF_SZ
        ld a,(hl)
        bit 0,(iy+PR_TV_FLAG)
        jr nz,.lower
        cp b
        jr c,.place
        ld hl,SCR_CT
        dec (hl)
        call z,page_is_full
        call scroll_text
        call PR_AFTER_SCROLL
.place: jp PR_SET_POSITION

; The lower screen grows upwards, and pushes the text up when it meets it.
.lower: add a,b
        cp 25
        jr nc,.place
        ld a,b
        cp 2
        ld a,PR_REPORT_OFF_SCREEN
        jp c,fail
        push bc
        ld b,(hl)
        inc (hl)
        ld a,(hl)
        ld hl,S_POSN+1
        cp (hl)
        jr nc,.meets
        call PR_SCROLL
        jr .grown
.meets: inc (hl)
        call scroll_text
        ld bc,(S_POSN)
        res 0,(iy+PR_TV_FLAG)
        call PR_SET_POSITION
        set 0,(iy+PR_TV_FLAG)
.grown: pop bc
        jr .place

scroll_text:
        call scrolling_top
        ld b,a
        dec b
        jp PR_SCROLL

; A = the top line of the area that scrolls. BASIC and the ROM's LOAD print with IX elsewhere.
scrolling_top:
        ld a,(FLAGS+MODE_OPTIONS)
        and 7
        cp 3
        ld a,24
        ret c
        ld a,(FLAGS+SCROLL_TOP)

; A line number outside 4-24 counts as 12.
valid_line:
        cp 4
        jr c,.middle
        cp 25
        ret c
.middle:
        ld a,12
        ret

; The player has read all that is above the print position.
restart_line_count:
        call scrolling_top
        ld hl,S_POSN+1
        sub (hl)
        inc a
        ld (SCR_CT),a
        ret

parameters_due: db 0
is_unwrapped:   db 0            ; 1 while characters go straight to the screen
drops_spaces:   db 0
permanent_font: db 0
pending_word:   ds 1+PR_WIDTH   ; its length, then its letters
