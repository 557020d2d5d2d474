; Drawstrings. The pen is the ROM's COORDS, and the colours are its temporary ones.

ROM_PLOT        equ $22E5       ; C = x, B = y
ROM_DRAW        equ $24BA       ; C, B = distances; E, D = their signs, 1 or -1
ROM_SET_COLOUR  equ $2211       ; A = control code, D = value
ROM_ROW_ADDRESS equ $0E9B       ; HL for line B
ROM_DRAW_CHAR   equ $0B24       ; A at HL
ROM_DRAW_SHAPE  equ $0B7F       ; the eight bytes at DE, at HL
ROM_MAKE_BLOCK  equ $0B38       ; the shape of block graphic B
BLOCK_SHAPE     equ $5C92       ; where it makes it

; Bits of a command's first byte.
DRAW_OVER       equ 3
DRAW_INVERSE    equ 4
DRAW_SHADED     equ 5
DRAW_LEFT       equ 6
DRAW_DOWN       equ 7
DRAW_PEN        equ 1 << DRAW_OVER | 1 << DRAW_INVERSE
DRAW_BLOCK      equ $12

PICTURE_HEIGHT  equ 176
DEEPEST_GOSUB   equ 10
ATTRIBUTES      equ $5800

picture_scale:  db 0            ; in eighths, or 0 for full size
picture_depth:  db 0            ; follows the scale, to be saved with it

; A = the colour byte of location A.
picture_colour:
        push hl
        call page_location
        ld hl,(DB_PICTURE_COLOURS)
        call index_bytes
        ld l,(hl)
        call page_zero
        ld a,l
        pop hl
        ret

; Draws location A's drawstring on the screen as it is.
draw_picture:
        ld hl,0
hook_picture:
        call run_drawstring
        ld ix,FLAGS
        call page_zero
        xor a                   ; for a watcher: no GOSUB is under way
hook_picture_end:
        ret

; Runs location A's drawstring at scale L and depth H. IX walks along it.
run_drawstring:
        ld (picture_scale),hl
        call page_location
        ld hl,(DB_PICTURES)
        call word_at_index
        push hl
        pop ix
.command:
        ld a,(ix+0)
        and 7
        cp 7
        ret z
        ld hl,.routines
        call word_at_index
        call next_draw_byte
        ld e,a
        call .call
        jr .command
.call:  jp (hl)
; Each takes the command's first byte in A and E.
.routines:
        dw draw_plot, draw_line, draw_area, draw_gosub, draw_text, draw_paper, draw_ink

next_draw_byte:
        ld a,(ix+0)
        inc ix
        ret

; C and B = the next two bytes.
next_draw_pair:
        call next_draw_byte
        ld c,a
        call next_draw_byte
        ld b,a
        ret

; The same, scaled.
next_draw_offset:
        call next_draw_pair
        ld a,(picture_scale)
        or a
        ret z
        call .swap_and_scale
.swap_and_scale:
        push de
        ld e,c
        ld c,b
        ld hl,0
        ld d,h
        ld a,(picture_scale)
        ld b,a
.add:   add hl,de
        djnz .add
        ld a,l
        ld b,3
.halve: rr h
        rra
        djnz .halve
        ld b,a
        pop de
        ret

; C, B = the pen plus the next offset, wrapped round the edge that it points to.
next_draw_point:
        call next_draw_offset
        ld hl,(COORDS)
        ld a,c
        bit DRAW_LEFT,e
        jr z,.across
        neg
.across:
        add a,l
        ld c,a
        ld a,h
        bit DRAW_DOWN,e
        jr z,.up
        sub b
        jr nc,.done
        add a,PICTURE_HEIGHT
        jr .done
.up:    add a,b
        jr c,.wrap
        cp PICTURE_HEIGHT
        jr c,.done
.wrap:  sub PICTURE_HEIGHT
.done:  ld b,a
        ret

; Sets the ROM's OVER and INVERSE from the command in E.
set_pen:
        ld hl,P_FLAG
        ld a,(hl)
        and %11111010
        bit DRAW_OVER,e
        jr z,.inverse
        inc a
.inverse:
        bit DRAW_INVERSE,e
        jr z,.done
        or %100
.done:  ld (hl),a
        ret

draw_plot:
        call set_pen
        call next_draw_pair
        jp ROM_PLOT

draw_line:
        cpl
        and DRAW_PEN
        jr z,.move
        call set_pen
        call next_draw_offset
        ld l,e
        call .sign
        ld d,a
        call .sign
        ld e,a
        jp ROM_DRAW
.sign:  rl l
        sbc a,a
        or 1
        ret
.move:  call next_draw_point
        ld (COORDS),bc
        ret

; BLOCK, FILL and SHADE.
draw_area:
        cp DRAW_BLOCK
        jr z,draw_block
        call next_draw_point
        push bc
        bit DRAW_SHADED,e
        call nz,next_draw_byte
        ld c,a
        ld hl,fill_pattern
        ld b,0
.row:   ld a,$FF
        bit DRAW_SHADED,e
        jr z,.store
        ld d,0
        call .add_shade
        call .add_shade
        bit DRAW_INVERSE,e
        jr z,.store
        cpl
.store: ld (hl),a
        inc hl
        inc b
        bit 3,b
        jr z,.row
        pop bc
        jp fill
; Swaps the nibbles of C, and lays row B of the shade that was the high one over D. A = D.
.add_shade:
        push hl
        ld a,c
        rrca
        ld l,a
        rrca
        rrca
        rrca
        ld c,a
        ld a,l
        and 15 * 8
        or b
        ld hl,DB_SHADES
        call index_bytes
        ld a,(hl)
        or d
        ld d,a
        pop hl
        ret

; A row that is too long goes on in the next, but nothing goes past the last cell.
draw_block:
        call next_draw_pair
        push bc
        call next_draw_pair
        ld l,b
        ld h,0
        ld b,5
.times_32:
        add hl,hl
        djnz .times_32
        ld b,ATTRIBUTES >> 8
        add hl,bc
        pop bc
        inc b                   ; width
        inc c                   ; height
.row:   push bc
        ld d,h
        ld e,l
.cell:  ld a,d
        cp (ATTRIBUTES + 768) >> 8
        call c,colour_cell
        inc de
        djnz .cell
        ld c,32
        add hl,bc
        pop bc
        dec c
        jr nz,.row
        ret

; Colours the attribute at DE. A contrasting colour counts as a transparent one.
colour_cell:
        ld a,(de)
        xor (iy+ATTR_T-ERR_NR)
        and (iy+MASK_T-ERR_NR)
        xor (iy+ATTR_T-ERR_NR)
        ld (de),a
        ret

draw_gosub:
        ld hl,(picture_scale)
        push hl
        call draw_value
        and 7
        ld l,a
        ld a,h
        cp DEEPEST_GOSUB
        jp z,limit_reached
        inc h
        ld a,(DB_PAGE)
        push af
        call next_draw_byte
        push ix
        call run_drawstring
        pop ix
        pop af
        pop hl
        ld (picture_scale),hl
        jp page_bank

; The print position stays as it is. A code that is not one character draws nothing.
draw_text:
        call set_pen
        ld a,e
        rlca
        rlca
        rlca
        and 7
        call select_font
        call next_draw_byte
        ld e,a
        call next_draw_pair
        ld a,c
        cp 32
        jr nc,.off_screen
        ld a,21
        sub b
        jr c,.off_screen
        add a,3
        ld b,a
        call ROM_ROW_ADDRESS
        ld b,0
        add hl,bc
        ld c,2                  ; as if in mid-row, so that the ROM does not scroll
        ld a,e
        cp ' '
        ret c
        cp 163
        ret nc
        and $F0
        cp 128
        ld a,e
        jp nz,ROM_DRAW_CHAR
        push bc                 ; the ROM would put a block graphic at the print position
        push hl
        ld b,a
        call ROM_MAKE_BLOCK
        pop hl
        pop bc
        ld de,BLOCK_SHAPE
        jp ROM_DRAW_SHAPE
.off_screen:
        ld a,REPORT_OUT_OF_RANGE
        jp fail

; The top bit turns PAPER (17) into BRIGHT (19), and INK (16) into FLASH (18).
draw_paper:
        ld c,17
        jr draw_colour
draw_ink:
        ld c,16
draw_colour:
        call draw_value
        ld d,a
        ld a,c
        bit 7,e
        jr z,.set
        add a,2
.set:   jp ROM_SET_COLOUR

; A = bits 3-6 of A.
draw_value:
        rrca
        rrca
        rrca
        and 15
        ret
